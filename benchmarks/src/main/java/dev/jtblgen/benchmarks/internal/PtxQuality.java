package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The machine code that ptxas makes of our PTX and of llc's. */
final class PtxQuality {
  private static final Pattern REGISTERS = Pattern.compile("Used (\\d+) registers");
  private static final Pattern CODE_SECTION = Pattern.compile("(?m)^\\.text\\S*\\s+(\\d+)");

  private record Code(long bytes, long registers) {}

  private final Bench bench;

  PtxQuality(Bench bench) {
    this.bench = bench;
  }

  void addTo(Map<String, Trial> trials) {
    trials.put("quality-ptx", this::run);
  }

  private List<Row> run() throws IOException {
    Ratios sizes = new Ratios();
    Ratios registers = new Ratios();
    Path folder = bench.file(Kernels.FOLDER);
    for (Path kernel : Kernels.in(folder)) {
      Code peer = compile(Bench.program("llc-22"), kernel);
      Code ours = compile(bench.tool("jllc"), kernel);
      String name = folder.relativize(kernel).getName(0).toString();
      sizes.add(name, (double) ours.bytes(), (double) peer.bytes());
      registers.add(name, (double) ours.registers(), (double) peer.registers());
    }
    String method = " after ptxas, geometric mean of " + sizes.size() + " kernels; llc-22 -O2";
    return List.of(
        sizes.geometricMean("Machine code" + method, " B", 1.05),
        sizes.worst(" B", 1.3),
        registers.geometricMean("Registers" + method, "", 1.05),
        registers.worst("", 1.3));
  }

  private Code compile(Path compiler, Path kernel) throws IOException {
    Path ptx = bench.scratch("kernel.ptx");
    Path binary = bench.scratch("kernel.cubin");
    bench.run(compiler, Kernels.FLAGS, kernel, "-o", ptx);
    bench.run(Bench.program("ptxas"), "-v", "-arch=sm_80", ptx, "-o", binary);
    long registers = sum(REGISTERS, bench.errors());
    bench.run(Bench.program("llvm-size-22"), "-A", binary);
    return new Code(sum(CODE_SECTION, bench.output()), registers);
  }

  private static long sum(Pattern figure, String text) {
    return figure.matcher(text).results().mapToLong(it -> Long.parseLong(it.group(1))).sum();
  }
}
