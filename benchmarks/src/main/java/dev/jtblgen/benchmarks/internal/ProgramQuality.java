package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The size of real programs and the instructions that they execute, from jllc and from llc. */
final class ProgramQuality {
  private static final String FOLDER = "benchmarks/programs";
  private static final List<String> LIBRARIES = List.of("stb", "jsmn.h", "uthash.h", "xxhash.h");

  /** Their libraries do not compile with an {@code int} of 16 bits. */
  private static final Set<String> NEED_WIDE_INT = Set.of("jpeg.c", "png.c", "regions.c", "xxh3.c");

  private static final Pattern INSTRUCTIONS = Pattern.compile("instructions: (\\d+)");
  private static final double WORST_GOAL = 1.15;

  /**
   * What runs a machine's programs.
   *
   * @param versions the folder that has a folder for each version of GCC
   * @param libgcc its place in such a folder
   */
  private record Host(String emulator, String versions, String libgcc) {}

  private static final Map<CrossMachine, Host> HOSTS =
      Map.of(
          CrossMachine.RV32,
          new Host("qemu-riscv32", "/usr/lib/gcc/riscv64-unknown-elf", "rv32im/ilp32/libgcc.a"),
          CrossMachine.ARM,
          new Host("qemu-arm", "/usr/lib/gcc-cross/arm-linux-gnueabi", "libgcc.a"),
          CrossMachine.POWERPC,
          new Host("qemu-ppc", "/usr/lib/gcc-cross/powerpc-linux-gnu", "libgcc.a"));

  /** What came of one compiler's code. A machine with no host has only the bytes. */
  private record Outcome(long bytes, long instructions, String output) {}

  private final Bench bench;
  private final CrossMachine machine;

  private ProgramQuality(Bench bench, CrossMachine machine) {
    this.bench = bench;
    this.machine = machine;
  }

  static void addTo(Map<String, Trial> trials, Bench bench) {
    for (CrossMachine machine : CrossMachine.values()) {
      ProgramQuality quality = new ProgramQuality(bench, machine);
      trials.put("quality-" + machine.example(), () -> quality.run("-O2"));
      trials.put("small-" + machine.example(), () -> quality.run("-Os"));
    }
  }

  private List<Row> run(String level) throws IOException {
    LIBRARIES.forEach(name -> CrossMachine.installed("/usr/include/" + name));
    Path folder = bench.emptyFolder(machine.example() + level);
    // llc has no -Os, and reads the attribute that clang gives each function.
    List<Object> peer = List.of(Bench.program("llc-22"), "-O2");
    List<Object> ours = List.of(bench.tool("jllc"), "--td", machine.description(bench), level);
    boolean runs = HOSTS.containsKey(machine) && level.equals("-O2");
    Ratios counts = new Ratios();
    Ratios sizes = new Ratios();
    for (Path source : sources()) {
      String name = String.valueOf(source.getFileName()).replace(".c", "");
      Path ir = folder.resolve(name + ".ll");
      bench.run(machine.clang(), level, "-S", "-emit-llvm", source, "-o", ir);
      Outcome expected = build(peer, ir, folder.resolve(name + ".llc"), runs);
      Outcome actual = build(ours, ir, folder.resolve(name + ".jllc"), runs);
      if (!actual.output().equals(expected.output())) {
        throw NoResult.failed("the checksums of " + name + " differ");
      }
      sizes.add(name, (double) actual.bytes(), (double) expected.bytes());
      if (runs) {
        counts.add(name, (double) actual.instructions(), (double) expected.instructions());
      }
    }
    String of = ", geometric mean of " + sizes.size() + " programs; llc-22 " + level;
    boolean isRv32 = machine == CrossMachine.RV32;
    List<Row> rows = new ArrayList<>();
    if (runs) {
      rows.add(
          counts.geometricMean(
              machine.title() + " instructions executed" + of, "", isRv32 ? 1 : WORST_GOAL));
      rows.add(counts.worst("", WORST_GOAL));
    }
    rows.add(sizes.geometricMean(machine.title() + " code" + of, " B", isRv32 ? 1.05 : WORST_GOAL));
    rows.add(sizes.worst(" B", WORST_GOAL));
    return rows;
  }

  private List<Path> sources() throws IOException {
    try (Stream<Path> files = Files.list(bench.file(FOLDER))) {
      return files
          .filter(file -> file.toString().endsWith(".c"))
          .filter(
              file ->
                  machine.hasWideInt()
                      || !NEED_WIDE_INT.contains(String.valueOf(file.getFileName())))
          .sorted()
          .toList();
    }
  }

  private Outcome build(List<Object> compiler, Path ir, Path stem, boolean runs)
      throws IOException {
    Path assembly = Path.of(stem + ".s");
    Path object = Path.of(stem + ".o");
    bench.run(compiler, ir, "-o", assembly);
    long bytes = machine.assemble(bench, assembly, object);
    Host host = HOSTS.get(machine);
    if (!runs || host == null) {
      return new Outcome(bytes, 0, "");
    }
    Path program = Path.of(stem + ".elf");
    bench.run(Bench.program("ld.lld-22"), object, system(ir), libgcc(host), "-o", program);
    bench.run(Bench.program(host.emulator()), program);
    String output = bench.output();
    bench.run(bench.tool("jsim"), "--td", machine.description(bench), "--stats", program);
    Matcher count = INSTRUCTIONS.matcher(bench.errors());
    if (!bench.output().equals(output) || !count.find()) {
      throw NoResult.failed("jsim and " + host.emulator() + " disagree on " + program);
    }
    return new Outcome(bytes, Long.parseLong(count.group(1)), output);
  }

  /** The object that both compilers' code is linked with. It is made once, beside the IR. */
  private Path system(Path ir) throws IOException {
    Path object = ir.resolveSibling("system.o");
    if (!Files.exists(object)) {
      Path source = bench.file(FOLDER + "/system/system.c");
      bench.run(machine.clang(), "-O2", "-ffreestanding", "-c", source, "-o", object);
    }
    return object;
  }

  private static Path libgcc(Host host) throws IOException {
    try (Stream<Path> versions = Files.list(CrossMachine.installed(host.versions()))) {
      return versions
          .sorted()
          .map(version -> version.resolve(host.libgcc()))
          .filter(Files::exists)
          .findFirst()
          .orElseThrow(() -> NoResult.skipped(host.versions() + " has no libgcc"));
    }
  }
}
