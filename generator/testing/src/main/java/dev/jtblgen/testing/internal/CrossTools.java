package dev.jtblgen.testing.internal;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds programs for a platform with outside tools, and runs them in its emulator. A program has a
 * {@code main}, and prints with {@code void report(unsigned long long)}.
 */
public final class CrossTools {
  /** The simulator under test. */
  public interface Simulator {
    /** What an executable prints, with a character for each byte. It must exit with 0. */
    String run(Path program) throws IOException;
  }

  private static final Duration LONGEST_RUN = Duration.ofSeconds(30);
  private static final String SUCCESS = "exit 0000000000000000\n";
  private static final Pattern REPORT = Pattern.compile("(exit )?[0-9a-f]{16}");

  private final Platform platform;
  private final Path folder;
  private @Nullable Path runtime;
  private @Nullable Simulator simulator;

  public CrossTools(Platform platform, Path folder) {
    this.platform = platform;
    this.folder = folder;
  }

  /** From now on, each program that is run must print the same in this simulator. */
  public CrossTools alsoIn(Simulator judged) {
    simulator = judged;
    return this;
  }

  /** A new file with this text, whose suffix tells clang the language. */
  public Path file(String suffix, String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "", suffix), text);
  }

  /** clang's object for a file of C, IR or assembly, at -O1 unless the flags name a level. */
  public Path object(Path source, String... flags) throws IOException {
    return clang(source, ".o", List.of("-c"), flags);
  }

  /** clang's IR for a file of C. */
  public Path ir(Path source, String... flags) throws IOException {
    return clang(source, ".ll", List.of("-S", "-emit-llvm"), flags);
  }

  /** The object that LLVM's assembler makes of this text. */
  public Path assemble(String assembly, String... flags) throws IOException {
    return object(file(".s", assembly), flags);
  }

  private Path clang(Path source, String suffix, List<String> action, String... flags)
      throws IOException {
    Path output = file(suffix, "");
    List<Object> arguments = new ArrayList<>(platform.clangFlags());
    arguments.addAll(action);
    Collections.addAll(arguments, "-w", "-ffreestanding", "-ffp-contract=off", "-O1");
    Collections.addAll(arguments, flags);
    Collections.addAll(arguments, source, "-o", output);
    succeed("clang-22", arguments);
    return output;
  }

  /** Links and runs a program, which must end with the status 0. Returns the reported lines. */
  public String run(Path... objects) throws IOException {
    Path program = link(objects);
    Oracles.Run run = emulate(program);
    // simavr colours what the serial port sends, and writes it to standard error.
    String output =
        REPORT
            .matcher(platform == Platform.AVR ? run.errors() : run.output())
            .results()
            .map(each -> each.group() + "\n")
            .collect(Collectors.joining());
    assertTrue(output.endsWith(SUCCESS), () -> program + " failed:\n" + output + run.errors());
    if (simulator != null) {
      assertEquals(output, simulator.run(program), "what the simulator prints for " + program);
    }
    return output.substring(0, output.length() - SUCCESS.length());
  }

  Oracles.Run emulate(Path program) {
    Path emulator = Oracles.program(platform.emulator());
    return platform == Platform.AVR
        ? Oracles.run(LONGEST_RUN, emulator, "-m", "atmega2560", "-f", "16000000", program)
        : Oracles.run(LONGEST_RUN, emulator, program);
  }

  /** An executable of these objects, the runtime and libgcc. */
  public Path link(Path... objects) throws IOException {
    Path program = file(".elf", "");
    List<Object> arguments = new ArrayList<>(List.of(objects));
    Collections.addAll(arguments, runtime(), "-o", program);
    if (platform == Platform.AVR) {
      arguments.add("-mmcu=atmega2560");
      succeed("avr-gcc", arguments);
    } else {
      if (!platform.gccTriple().isEmpty()) {
        arguments.add(libgcc());
      }
      Collections.addAll(arguments, "-e", "_start", "-z", "noexecstack");
      succeed("ld.lld-22", arguments);
    }
    return program;
  }

  private Path runtime() throws IOException {
    if (runtime == null) {
      try (InputStream text = requireNonNull(CrossTools.class.getResourceAsStream("runtime.c"))) {
        runtime = object(Files.write(file(".c", ""), text.readAllBytes()));
      }
    }
    return runtime;
  }

  /** The platform's libgcc, as Debian installs it. */
  public Path libgcc() throws IOException {
    boolean isBare = platform == Platform.RISCV32;
    // The hard-float libgcc is Thumb code. The other's routines of integers take the same
    // registers.
    Platform builtFor = platform == Platform.ARMHF && simulator != null ? Platform.ARM : platform;
    Path versions =
        Oracles.installed(
            (isBare ? "/usr/lib/gcc/" : "/usr/lib/gcc-cross/") + builtFor.gccTriple());
    try (Stream<Path> found = Files.list(versions)) {
      Path any = found.sorted().findFirst().orElse(versions);
      return Oracles.installed(any + (isBare ? "/rv32im/ilp32" : "") + "/libgcc.a");
    }
  }

  private static void succeed(String program, List<Object> arguments) {
    Oracles.Run run = Oracles.run(Oracles.program(program), arguments.toArray());
    assertEquals(0, run.status(), () -> program + " " + arguments + ":\n" + run.errors());
  }
}
