package dev.jtblgen.benchmarks.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The instructions that random programs execute under qemu, compiled by jllc and by llc. */
final class Rv32Quality {
  private static final int PROGRAMS = 20;

  /** What random-kernel exits with for a seed that is to be passed over. */
  private static final int RUNS_TOO_LONG = 3;

  private record Execution(long instructions, String output) {}

  private final Bench bench;

  Rv32Quality(Bench bench) {
    this.bench = bench;
  }

  void addTo(Map<String, Trial> trials) {
    trials.put("quality-rv32", this::run);
  }

  private List<Row> run() throws IOException {
    List<Object> peer = List.of(Bench.program("llc-22"), "-mtriple=riscv32");
    List<Object> ours = List.of(bench.tool("jllc"), "--load", bench.exampleJar("rv32"));
    List<Path> runtime = List.of(compileC("runtime"), compileC("checksum"));
    Ratios counts = new Ratios();
    for (int seed = 1; counts.size() < PROGRAMS; seed++) {
      Optional<Path> program = generate(seed);
      if (program.isPresent()) {
        Execution expected = execute(build(peer, program.get(), runtime));
        Execution actual = execute(build(ours, program.get(), runtime));
        if (!actual.output().equals(expected.output())) {
          throw NoResult.failed("the checksums of seed " + seed + " differ");
        }
        counts.add(
            "seed " + seed, (double) actual.instructions(), (double) expected.instructions());
      }
    }
    return List.of(
        counts.geometricMean(
            "RV32 instructions executed, geometric mean of "
                + PROGRAMS
                + " random programs; llc-22 -O2",
            "",
            1.25));
  }

  private Optional<Path> generate(int seed) throws IOException {
    Bench.program("csmith");
    Path folder = bench.emptyFolder("random");
    Path script = bench.file("backends/tools/src/test/scripts/random-kernel");
    List<String> command =
        Bench.flatten(Bench.program("python3"), script, seed, folder, "--flavour", "riscv32");
    int status =
        bench.await(
            new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start());
    if (status != 0 && status != RUNS_TOO_LONG) {
      throw NoResult.failed("random-kernel exited with " + status + " for seed " + seed);
    }
    return status == 0 ? Optional.of(folder.resolve("riscv32.O2.ll")) : Optional.empty();
  }

  private Path compileC(String name) throws IOException {
    Path object = bench.scratch(name + ".o");
    Path source = bench.file("examples/rv32/src/test/c/" + name + ".c");
    List<String> flags =
        List.of("--target=riscv32", "-march=rv32im", "-ffreestanding", "-O2", "-c");
    bench.run(Bench.program("clang-22"), flags, source, "-o", object);
    return object;
  }

  private Path build(List<Object> compiler, Path program, List<Path> runtime) throws IOException {
    Path assembly = bench.scratch("program.s");
    Path object = bench.scratch("program.o");
    Path executable = bench.scratch("program.elf");
    bench.run(compiler, "-O2", "-mattr=+m", program, "-o", assembly);
    List<String> flags = List.of("-triple=riscv32", "-mattr=+m", "-filetype=obj");
    bench.run(Bench.program("llvm-mc-22"), flags, assembly, "-o", object);
    bench.run(Bench.program("ld.lld-22"), runtime, object, "-o", executable);
    return executable;
  }

  /** With one instruction in each block, qemu's trace has a line for each that is executed. */
  private Execution execute(Path executable) throws IOException {
    Path qemu = Bench.program("qemu-riscv32");
    ProcessBuilder builder =
        new ProcessBuilder(Bench.flatten(qemu, "-d", "exec,nochain", executable))
            .redirectOutput(bench.scratch("stdout").toFile());
    // qemu 8.1 renamed the setting.
    builder.environment().putAll(Map.of("QEMU_SINGLESTEP", "1", "QEMU_ONE_INSN_PER_TB", "1"));
    Process process = builder.start();
    try (BufferedReader trace = process.errorReader(UTF_8)) {
      CompletableFuture<Long> count =
          CompletableFuture.supplyAsync(
              () -> trace.lines().filter(it -> it.startsWith("Trace")).count());
      int status = bench.await(process);
      if (status != 0) {
        throw NoResult.failed("the program exited with " + status);
      }
      return new Execution(count.join(), bench.output());
    }
  }
}
