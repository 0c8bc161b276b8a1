package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** jtblgen beside llvm-tblgen, on LLVM's own targets. */
final class TableGenTrials {
  private static final double MEMORY_RATIO = 1.5;
  private static final double ALLOWED_MEGABYTES = 400;
  private static final List<String> EMITTERS =
      List.of(
          "subtarget",
          "register-info",
          "instr-info",
          "asm-writer",
          "emitter",
          "disassembler",
          "asm-matcher",
          "searchable-tables");

  private final Bench bench;

  TableGenTrials(Bench bench) {
    this.bench = bench;
  }

  void addTo(Map<String, Trial> trials) {
    trials.put("read-riscv", () -> read("RISCV", 1));
    trials.put("read-aarch64", () -> read("AArch64", 1));
    trials.put("read-x86", () -> read("X86", 1));
    trials.put("read-amdgpu", () -> read("AMDGPU", 0.5));
    trials.put("read-nvptx", () -> read("NVPTX", 1.5));
    trials.put("java-riscv", () -> generate("RISCV", "compress-inst-emitter"));
    trials.put("java-aarch64", () -> generate("AArch64", "asm-writer -asmwriternum=1"));
  }

  private List<Row> read(String target, double goal) throws IOException {
    List<Object> input = input(target);
    Path peer = Bench.program("llvm-tblgen-22");
    Path ours = bench.tool("jtblgen");
    Bench.Medians medians =
        bench.race(
            () -> bench.run(ours, "--null-backend", input),
            () -> bench.run(peer, "--null-backend", input));
    Row time = medians.row("Read " + target + "; llvm-tblgen-22", goal);
    double peerMemory = medians.peer().megabytes();
    if (peerMemory == 0) {
      return List.of(time);
    }
    double memoryGoal = Math.max(MEMORY_RATIO, ALLOWED_MEGABYTES / peerMemory);
    return List.of(
        time,
        Row.compare("Its peak memory", " MB", medians.ours().megabytes(), peerMemory, memoryGoal));
  }

  /** The peer needs a run for each emitter; {@code ownEmitter} is one that only this target has. */
  private List<Row> generate(String target, String ownEmitter) throws IOException {
    List<Object> input = input(target);
    Path peer = Bench.program("llvm-tblgen-19");
    Path ours = bench.tool("jtblgen");
    Bench.Medians medians =
        bench.race(
            () ->
                bench.run(
                    ours, "--gen-java", "--package", "p", "-o", bench.emptyFolder("java"), input),
            () -> {
              Cost sum = new Cost(0, 0);
              for (String emitter :
                  Stream.concat(EMITTERS.stream(), Stream.of(ownEmitter)).toList()) {
                sum = sum.plus(bench.run(peer, List.of(("-gen-" + emitter).split(" ")), input));
              }
              return sum;
            });
    return List.of(
        medians.row(
            "All Java for "
                + target
                + "; the same emitters of llvm-tblgen-19, which also write scheduling tables",
            0.25));
  }

  private static List<Object> input(String target) {
    Path source = Bench.llvmSource();
    Path folder = source.resolve("lib/Target").resolve(target);
    return List.of("-I", source.resolve("include"), "-I", folder, folder.resolve(target + ".td"));
  }
}
