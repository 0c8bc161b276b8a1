package dev.jtblgen.benchmarks.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** An example's machine for which clang and llc compile too. */
enum CrossMachine {
  RV32("RV32", "riscv32-unknown-elf", "-march=rv32im"),
  ARM("ARM", "armv7a-none-eabi", "-mfloat-abi=soft"),
  POWERPC("PowerPC", "powerpc-unknown-linux-gnu", "-fno-pic -mlong-double-64"),
  AVR("AVR", "avr", "-mmcu=atmega2560"),
  MSP430("MSP430", "msp430", "");

  /** picolibc's headers serve every one of the machines. */
  private static final String HEADERS = "/usr/lib/picolibc/riscv64-unknown-elf/include";

  private static final Pattern CODE_SECTION = Pattern.compile("(?m)^\\.text\\S*\\s+(\\d+)");

  private final String title;
  private final String triple;
  private final String flags;

  CrossMachine(String title, String triple, String flags) {
    this.title = title;
    this.triple = triple;
    this.flags = flags;
  }

  String title() {
    return title;
  }

  String example() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean hasWideInt() {
    return this != AVR && this != MSP430;
  }

  Path description(Bench bench) {
    return bench.file("examples/" + example() + "/src/main/resources/" + title + ".td");
  }

  /** The command that compiles for the machine. The libraries' headers are in the host's folder. */
  List<String> clang() {
    return Bench.flatten(
        Bench.program("clang-22"),
        "--target=" + triple,
        flags.isEmpty() ? List.of() : List.of(flags.split(" ")),
        List.of(
            "-w", "-nostdlibinc", "-isystem", installed(HEADERS), "-idirafter", "/usr/include"));
  }

  /** Assembles with LLVM's assembler, and returns the bytes of code in the object. */
  long assemble(Bench bench, Path assembly, Path object) throws IOException {
    bench.run(clang(), "-c", assembly, "-o", object);
    bench.run(Bench.program("llvm-size-22"), "-A", object);
    return codeBytes(bench.output());
  }

  static long codeBytes(String sections) {
    return CODE_SECTION
        .matcher(sections)
        .results()
        .mapToLong(it -> Long.parseLong(it.group(1)))
        .sum();
  }

  static Path installed(String file) {
    Path path = Path.of(file);
    if (!Files.exists(path)) {
      throw NoResult.skipped(file + " is not installed");
    }
    return path;
  }
}
