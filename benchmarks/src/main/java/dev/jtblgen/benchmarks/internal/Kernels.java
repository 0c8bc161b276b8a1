package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The GPU kernels of the repository, as optimized IR for PTX. */
final class Kernels {
  static final String FOLDER = "backends/sim/src/test/kernels";
  static final List<String> FLAGS = List.of("-march=nvptx64", "-mcpu=sm_80", "-O2");

  private static final Pattern DEFINITION = Pattern.compile("(?m)^define [^@]*(@[\\w.$]+)\\(");
  private static final Pattern GLOBAL = Pattern.compile("@[\\w.$]+");

  private Kernels() {}

  static List<Path> in(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(each -> each.resolve("cuda.O2.ll")).filter(Files::exists).sorted().toList();
    }
  }

  /** One module with so many copies of every kernel. */
  static Path linked(Bench bench, int copies) throws IOException {
    Path folder = bench.emptyFolder("copies");
    List<Path> parts = new ArrayList<>();
    for (int copy = 0; copy < copies; copy++) {
      for (Path kernel : in(bench.file(FOLDER))) {
        String text = renamed(Files.readString(kernel), "_" + parts.size());
        parts.add(Files.writeString(folder.resolve(parts.size() + ".ll"), text));
      }
    }
    Path module = bench.scratch("kernels.ll");
    bench.run(Bench.program("llvm-link-22"), "-S", parts, "-o", module);
    return module;
  }

  /** The module with a suffix on each function that it defines. The linker renames the rest. */
  static String renamed(String module, String suffix) {
    Set<String> defined =
        DEFINITION.matcher(module).results().map(it -> it.group(1)).collect(Collectors.toSet());
    return GLOBAL
        .matcher(module)
        .replaceAll(it -> defined.contains(it.group()) ? "$0" + suffix : "$0");
  }
}
