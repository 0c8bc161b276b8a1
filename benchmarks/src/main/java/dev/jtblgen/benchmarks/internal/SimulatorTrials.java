package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** {@code jsim --td} beside qemu, on programs that clang and ld.lld have built for RV32IM. */
final class SimulatorTrials {
  private static final double GOAL = 3;
  private static final double ALLOWED_MEGABYTES = 512;
  private static final String LIBC = "/usr/lib/picolibc/riscv64-unknown-elf";
  private static final String VARIANT = "rv32im/ilp32";

  private final Bench bench;

  SimulatorTrials(Bench bench) {
    this.bench = bench;
  }

  void addTo(Map<String, Trial> trials) {
    trials.put("jsim-script", () -> run("script", "Duktape", "/usr/share/duktape/duktape.c"));
    trials.put("jsim-png", () -> run("png", "A PNG codec", "/usr/include/stb"));
    trials.put("jsim-format", () -> run("format", "Number formatting", "/usr/include/stb"));
    trials.put("jsim-table", () -> run("table", "A hash table", "/usr/include/uthash.h"));
  }

  private List<Row> run(String name, String work, String library) throws IOException {
    installed(library);
    Path peer = Bench.program("qemu-riscv32");
    Path program = build(name);
    Path description = bench.file("examples/rv32/src/main/resources/RV32.td");
    List<Object> ours = List.of(bench.tool("jsim"), "--td", description, "--stats", program);
    // This run also fills the cache of the description.
    bench.run(ours);
    long instructions =
        Long.parseLong(bench.errors().replaceAll("(?s).*instructions: (\\d+).*", "$1"));
    Set<String> outputs = new HashSet<>();
    Bench.Medians medians =
        bench.race(() -> run(ours, outputs), () -> run(List.of(peer, program), outputs));
    if (outputs.size() != 1) {
      throw NoResult.failed("the outputs differ");
    }
    String title = "%s, %s billion instructions; qemu-riscv32";
    double megabytes = medians.ours().megabytes();
    Row time = medians.row(title.formatted(work, Row.number(instructions / 1e9)), GOAL);
    return megabytes == 0
        ? List.of(time)
        : List.of(
            time,
            Row.compare("Its peak memory; the limit", " MB", megabytes, ALLOWED_MEGABYTES, 1));
  }

  private Cost run(List<Object> command, Set<String> outputs) throws IOException {
    Cost cost = bench.run(command);
    outputs.add(bench.output());
    return cost;
  }

  private Path build(String name) throws IOException {
    Path program = bench.scratch(name + ".elf");
    bench.run(
        Bench.program("ld.lld-22"),
        compile(name, "-O2"),
        compile("system", "-O1", "-ffreestanding"),
        installed(LIBC + "/lib/" + VARIANT + "/libc.a"),
        libgcc(),
        "-o",
        program);
    return program;
  }

  private Path compile(String name, String... flags) throws IOException {
    Path object = bench.scratch(name + ".o");
    bench.run(
        Bench.program("clang-22"),
        List.of("--target=riscv32", "-march=rv32im", "-w", "-c", "-o", object),
        List.of("-isystem", installed(LIBC + "/include"), "-idirafter", "/usr/include"),
        List.of(flags),
        bench.file("benchmarks/long-programs/" + name + ".c"));
    return object;
  }

  private static Path libgcc() throws IOException {
    try (Stream<Path> versions = Files.list(installed("/usr/lib/gcc/riscv64-unknown-elf"))) {
      return versions
          .map(version -> version.resolve(VARIANT + "/libgcc.a"))
          .filter(Files::exists)
          .findFirst()
          .orElseThrow(() -> NoResult.skipped("libgcc for " + VARIANT + " is not installed"));
    }
  }

  private static Path installed(String path) {
    if (!Files.exists(Path.of(path))) {
      throw NoResult.skipped(path + " is not installed");
    }
    return Path.of(path);
  }
}
