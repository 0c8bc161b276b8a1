"""Launches of the CUDA sources, in the form of jsim's launch files, with what NumPy computes for them.

Each function takes `scale`: 1 suits a simulator, and 64 fills a GPU where the kernel can use more than one block.
"""
import math

import numpy as np

random = np.random.default_rng(1)


def launch(kernel, grid, block, *args):
    return dict(kernel=kernel, grid=grid, block=block, args=list(args))


def block_sort(scale):
    keys = random.integers(-1_000_000, 1_000_000, 512)
    return launch("sort_and_scan", [1], [128], dict(type="i32", data=keys, expect=np.sort(keys).cumsum()))


def cluster(scale):
    weights, blocks = random.integers(-99, 99, 64) / 4, 4 * scale * scale
    expected = np.outer((np.arange(blocks) ^ 1).astype("f4"), weights.astype("f4")).ravel()
    # clang does not understand __cluster_dims__ as CUDA's headers define it, so the launch says it again.
    return launch("exchange", [blocks], [64], dict(type="f32", value=weights),
                  dict(type="f32", count=expected.size, expect=expected)) | dict(cluster=[2, 1, 1])


def groups(scale):
    # Small integers, so that every order of the sum is exact.
    values = random.integers(-8, 9, 1000 * scale * scale)
    return launch("total", [3 * scale], [128], dict(type="f32", data=values), dict(type="i32", value=values.size),
                  dict(type="f32", count=1, expect=[values.sum()]))


def pipeline(scale):
    tiles = random.integers(-1 << 31, 1 << 31, (2 * scale * scale, 128, 4))
    return launch("reverse", [len(tiles)], [128], dict(type="i32", data=tiles.ravel()),
                  dict(type="i32", count=tiles.size, expect=tiles[:, ::-1].ravel()))


def tensor_gemm(scale):
    size = 32 * scale
    left, right = random.integers(-8, 9, (2, size, size)) / 4
    halves = [dict(type="u16", data=each.astype("f2").view("u2").ravel()) for each in (left, right)]
    return launch("gemm", [size // 16, size // 16], [32], *halves,
                  dict(type="f32", count=size * size, expect=(left @ right.T).ravel() + 0.0), dict(type="i32", value=size))


def chained_scan(scale):
    tiles = 3 * scale
    values = random.integers(0, 1000, tiles * 1536)
    return launch("scan", [tiles], [128], dict(type="u32", data=values), dict(type="u32", count=values.size, expect=values.cumsum()),
                  dict(type="u64", count=tiles), dict(type="u32", count=1))


def half_norm(scale):
    rows, width = 4 * scale * scale, 512
    values, weights = random.normal(size=(rows, width)).astype("f2"), random.normal(size=width).astype("f2")
    expected = values / np.sqrt((values.astype("f8") ** 2).mean(axis=1, keepdims=True)) * weights
    return launch("normalize", [rows // 4], [128], dict(type="u16", data=values.view("u2").ravel()),
                  dict(type="u16", data=weights.view("u2")),
                  dict(type="f32", count=values.size, expect=expected.ravel(), tolerance=2 ** -7), dict(type="i32", value=width // 8))


def heat(scale):
    width, height, depth, weights = 32 * scale, 8 * scale, 16, np.array([0.5, 0.25, -0.125], "f4")
    cells = random.integers(1, 100, (depth, height, width))
    sums = weights[0] * cells + sum(weights[abs(by)] * np.roll(cells, by, axis) for by in (-2, -1, 1, 2) for axis in range(3))
    return launch("heat", [width // 32, height // 8], [32, 8], dict(type="i32", value=[width, height, depth, *weights.view("i4")]),
                  dict(type="f32", data=cells.ravel()),
                  dict(type="f32", count=cells.size, expect=np.pad(sums[2:-2, 2:-2, 2:-2], 2).ravel()))


def merge_sort(scale):
    pairs = random.integers(-300, 300, (scale * scale, 768, 2))
    order = np.lexsort((pairs[..., 1], pairs[..., 0]))
    return launch("sort_pairs", [len(pairs)], [128],
                  dict(type="i32", data=pairs.ravel(), expect=np.take_along_axis(pairs, order[..., None], 1).ravel()))


def options(scale):
    spot, strike, years = random.uniform(1, 30, (3, 256 * scale * scale))
    spread, erfc = 0.3 * np.sqrt(years), np.vectorize(math.erfc)
    d = (np.log(spot / strike) + 0.065 * years) / spread
    call = spot * erfc(-d / math.sqrt(2)) / 2 - strike * np.exp(-0.02 * years) * erfc((spread - d) / math.sqrt(2)) / 2
    return launch("price", [spot.size // 128], [128], *(dict(type="f64", data=each) for each in (spot, strike, years)),
                  dict(type="f64", count=spot.size, expect=call, tolerance=1e-12))


def sgemm(scale):
    size = 128 * math.ceil(scale / 4)
    left, right = random.integers(-8, 9, (2, size, size)) / 4
    return launch("sgemm", [size // 128, size // 128], [256], dict(type="f32", data=left.ravel()), dict(type="f32", data=right.ravel()),
                  dict(type="f32", count=size * size, expect=(left @ right).ravel() + 0.0), dict(type="i32", value=size))


def softmax(scale):
    values = random.normal(0, 4, (2 * scale * scale, 1000)).astype("f4")
    powers = np.exp(values.astype("f8"))
    return launch("softmax", [len(values)], [256], dict(type="f32", data=values.ravel()),
                  dict(type="f32", count=values.size, expect=(powers / powers.sum(axis=1, keepdims=True)).ravel(), tolerance=1e-6),
                  dict(type="i32", value=1000))
