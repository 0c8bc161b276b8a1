// sm_80: a prefix sum in one pass, whose blocks look back at each other through libcu++'s atomics.
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cuda/atomic>

enum : unsigned long long { PARTIAL = 1ull << 32, WHOLE = 2ull << 32 };
using State = cuda::atomic_ref<unsigned long long, cuda::thread_scope_device>;

extern "C" __global__ void scan(const unsigned *input, unsigned *output, unsigned long long *states, unsigned *next) {
  using Load = cub::BlockLoad<unsigned, 128, 12, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = cub::BlockStore<unsigned, 128, 12, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  using Scan = cub::BlockScan<unsigned, 128, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ union { Load::TempStorage load; Store::TempStorage store; Scan::TempStorage scan; } storage;
  __shared__ unsigned tile, before;
  if (threadIdx.x == 0) tile = atomicAdd(next, 1);
  __syncthreads();
  unsigned mine[12], total;
  Load(storage.load).Load(input + tile * 1536, mine);
  __syncthreads();
  Scan(storage.scan).InclusiveSum(mine, mine, total);
  if (threadIdx.x == 0) {
    State(states[tile]).store(PARTIAL | total, cuda::memory_order_release);
    unsigned sum = 0;
    for (int other = tile - 1; other >= 0; other--) {
      unsigned long long state;
      while (!(state = State(states[other]).load(cuda::memory_order_acquire))) {}
      sum += state;
      if (state & WHOLE) break;
    }
    State(states[tile]).store(WHOLE | (sum + total), cuda::memory_order_release);
    before = sum;
  }
  __syncthreads();
  for (unsigned &each : mine) each += before;
  Store(storage.store).Store(output + tile * 1536, mine);
}
