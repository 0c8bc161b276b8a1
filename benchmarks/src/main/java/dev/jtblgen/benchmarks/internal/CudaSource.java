package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A file of {@code benchmarks/cuda}. Its first line names its processor, as in "// sm_80: ...". */
record CudaSource(Path file) {
  static List<CudaSource> all(Bench bench) throws IOException {
    try (Stream<Path> files = Files.list(bench.file("benchmarks/cuda"))) {
      return files
          .filter(it -> it.toString().endsWith(".cu"))
          .sorted()
          .map(CudaSource::new)
          .toList();
    }
  }

  /** A file or folder of the CUDA toolkit, without which a benchmark is skipped. */
  static Path inToolkit(String name) {
    Path path = Path.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda"), name);
    if (!Files.exists(path)) {
      throw NoResult.skipped(path + " is not installed");
    }
    return path;
  }

  String name() {
    return String.valueOf(file.getFileName()).replace(".cu", "");
  }

  String processor() throws IOException {
    String text = Files.readString(file);
    return text.substring("// ".length(), text.indexOf(':'));
  }

  /** The optimized IR of its device code. */
  Path compile(Bench bench) throws IOException {
    // clang's wrapper includes this header of cuRAND, which a minimal toolkit lacks.
    Path headers = bench.emptyFolder("headers");
    Files.createFile(headers.resolve("curand_mtgp32_kernel.h"));
    Path module = bench.scratch(name() + ".ll");
    bench.run(
        Bench.program("clang-22"),
        List.of("-x", "cuda", "--cuda-device-only", "-std=c++17", "-w", "-O3", "-S", "-emit-llvm"),
        List.of("--cuda-path=" + inToolkit(""), "--cuda-gpu-arch=" + processor()),
        List.of("-I", inToolkit("include/cccl"), "-idirafter", headers),
        List.of(file, "-o", module));
    return module;
  }
}
