package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The machine code that ptxas makes of our PTX and of llc's. */
final class PtxQuality {
  private static final Pattern REGISTERS = Pattern.compile("Used (\\d+) registers");
  private static final Pattern CODE_SECTION = Pattern.compile("(?m)^\\.text\\S*\\s+(\\d+)");

  private record Input(String name, Path module, String processor) {}

  private record Code(long bytes, long registers) {}

  private final Bench bench;

  PtxQuality(Bench bench) {
    this.bench = bench;
  }

  void addTo(Map<String, Trial> trials) {
    trials.put("quality-ptx", this::kernels);
    trials.put("quality-cuda", this::cuda);
  }

  private List<Row> kernels() throws IOException {
    List<Input> inputs = new ArrayList<>();
    Path folder = bench.file(Kernels.FOLDER);
    for (Path kernel : Kernels.in(folder)) {
      inputs.add(new Input(folder.relativize(kernel).getName(0).toString(), kernel, "sm_80"));
    }
    return compare(inputs, "kernels", List.of(), List.of(), 1.05);
  }

  private List<Row> cuda() throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (CudaSource source : CudaSource.all(bench)) {
      inputs.add(new Input(source.name(), source.compile(bench), source.processor()));
    }
    return compare(
        inputs, "CUDA sources", List.of("-mattr=+cuda-atomics"), List.of("-mattr=+ptx88"), 1);
  }

  private List<Row> compare(
      List<Input> inputs, String what, List<String> ourFlags, List<String> peerFlags, double goal)
      throws IOException {
    Ratios sizes = new Ratios();
    Ratios registers = new Ratios();
    for (Input input : inputs) {
      Path folder = bench.emptyFolder("ptx/" + input.name());
      Code peer = compile(Bench.program("llc-22"), peerFlags, input, folder.resolve("llc.ptx"));
      Code ours = compile(bench.tool("jllc"), ourFlags, input, folder.resolve("jllc.ptx"));
      sizes.add(input.name(), (double) ours.bytes(), (double) peer.bytes());
      registers.add(input.name(), (double) ours.registers(), (double) peer.registers());
    }
    String method = " after ptxas, geometric mean of " + sizes.size() + " " + what + "; llc-22 -O2";
    return List.of(
        sizes.geometricMean("Machine code" + method, " B", goal),
        sizes.worst(" B", 1.3),
        registers.geometricMean("Registers" + method, "", goal),
        registers.worst("", 1.3));
  }

  private Code compile(Path compiler, List<String> flags, Input input, Path ptx)
      throws IOException {
    Path binary = bench.scratch("kernel.cubin");
    bench.run(
        compiler,
        "-march=nvptx64",
        "-mcpu=" + input.processor(),
        "-O2",
        flags,
        input.module(),
        "-o",
        ptx);
    bench.run(Bench.program("ptxas"), "-v", "-arch=" + input.processor(), ptx, "-o", binary);
    long registers = sum(REGISTERS, bench.errors());
    bench.run(Bench.program("llvm-size-22"), "-A", binary);
    return new Code(sum(CODE_SECTION, bench.output()), registers);
  }

  private static long sum(Pattern figure, String text) {
    return figure.matcher(text).results().mapToLong(it -> Long.parseLong(it.group(1))).sum();
  }
}
