package dev.jtblgen.testing.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.opentest4j.AssertionFailedError;

/**
 * A Csmith program whose checksum is known. {@code -Djtblgen.seeds=N} tries the first N seeds, and
 * {@code -Djtblgen.programs=FOLDER} keeps the programs for the next run.
 */
public final class RandomProgram {
  /** The compiler under test. */
  public interface Compiler {
    /** The assembly for a file of IR, at an optimization level. */
    String compile(Path ir, int level) throws IOException;
  }

  private static final int RUNS_TOO_LONG = 3;
  private static final String MAIN =
      """
      void random_kernel(unsigned long long *checksum), report(unsigned long long value);
      int main(void) {
        unsigned long long checksum = 0;
        random_kernel(&checksum);
        report(checksum);
        return 0;
      }
      """;

  private final Platform platform;
  private final Path files;

  private RandomProgram(Platform platform, Path files) {
    this.platform = platform;
    this.files = files;
  }

  /** The seeds to try, which are {@code usualCount} unless the property says otherwise. */
  public static IntStream seeds(int usualCount) {
    return IntStream.rangeClosed(1, Integer.getInteger("jtblgen.seeds", usualCount));
  }

  /** Makes a program, or skips the test if this seed's runs too long. */
  public static RandomProgram of(int seed, Platform platform, Path folder) {
    return new RandomProgram(platform, files(seed, platform.flavour(), folder));
  }

  /** The folder that the script random-kernel fills for a seed, in one of its flavours. */
  public static Path files(int seed, String flavour, Path folder) {
    Oracles.program("csmith");
    Oracles.program("clang-22");
    Oracles.installed("/usr/include/csmith/safe_math.h");
    // Tests run in the folder of their module, which is two below the root.
    Path script = Oracles.installed("../../backends/tools/src/test/scripts/random-kernel");
    String kept = System.getProperty("jtblgen.programs", folder.toString());
    Path files = Path.of(kept, flavour + seed);
    if (!Files.exists(files.resolve("launch.json"))) {
      Oracles.Run made =
          Oracles.run(Oracles.program("python3"), script, seed, files, "--flavour", flavour);
      assumeTrue(made.status() != RUNS_TOO_LONG, "this seed's program runs too long");
      assertEquals(0, made.status(), made.errors());
    }
    return files;
  }

  /** Fails unless clang's IR of -O0 and of -O2, each compiled at its level, gives the checksum. */
  public void assertRuns(Compiler compiler, Path folder) throws IOException {
    assertRuns(compiler, new CrossTools(platform, folder));
  }

  /** The same with given tools. */
  public void assertRuns(Compiler compiler, CrossTools tools) throws IOException {
    Path main = tools.object(tools.file(".c", MAIN));
    String expected = checksum(tools);
    for (int level : new int[] {0, 2}) {
      Path object = tools.assemble(compiler.compile(ir(level), level));
      assertEquals(expected, tools.run(main, object), ir(level).toString());
    }
  }

  /** The right checksum for the platform's {@code int}, as {@code report} prints it. */
  public String checksum(CrossTools tools) throws IOException {
    return platform == Platform.AVR ? checksumWithShortInts(tools) : hostsChecksum();
  }

  /** The C source, whose function {@code random_kernel} stores the checksum. */
  public Path source() {
    return files.resolve("random.c");
  }

  /** Fails unless clang's own code of -O2 gives the checksum. That judges the tools' simulator. */
  public void assertClangsCodeRuns(CrossTools tools) throws IOException {
    Path main = tools.object(tools.file(".c", MAIN));
    assertEquals(hostsChecksum(), tools.run(main, tools.object(ir(2), "-O2")), ir(2).toString());
  }

  /**
   * The host's checksum does not hold where {@code int} has 16 bits. clang's code for AVR is the
   * reference, but is wrong for some programs, so avr-gcc's code must give the same checksum.
   */
  private String checksumWithShortInts(CrossTools tools) throws IOException {
    Path kept = files.resolve("checksum");
    if (!Files.exists(kept)) {
      Path main = tools.object(tools.file(".c", MAIN));
      Optional<String> gccs =
          checksumBy(tools, main, "avr-gcc", "-mmcu=atmega2560", "-std=gnu99", "-Os");
      String agreed = "";
      for (String level : List.of("-O1", "-O2", "-O0")) {
        if (agreed.isEmpty()
            && gccs.isPresent()
            && gccs.equals(
                checksumBy(tools, main, "clang-22", "--target=avr", "-mmcu=atmega2560", level))) {
          agreed = gccs.get();
        }
      }
      Files.writeString(kept, agreed);
    }
    String checksum = Files.readString(kept);
    assumeTrue(!checksum.isEmpty(), "clang and avr-gcc do not agree on this seed's checksum");
    return checksum;
  }

  /** Empty if the compiler fails, or if its code does. */
  private Optional<String> checksumBy(CrossTools tools, Path main, String compiler, String... flags)
      throws IOException {
    Path object = tools.file(".o", "");
    List<Object> arguments = new ArrayList<>(List.of(flags));
    Collections.addAll(arguments, "-w", "-ffreestanding", "-isystem", "/usr/include/csmith");
    Collections.addAll(arguments, "-c", source(), "-o", object);
    if (Oracles.run(Oracles.program(compiler), arguments.toArray()).status() != 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(tools.run(main, object));
    } catch (AssertionFailedError crashed) {
      return Optional.empty();
    }
  }

  private Path ir(int level) {
    return files.resolve(platform.flavour() + ".O" + level + ".ll");
  }

  private String hostsChecksum() throws IOException {
    String launch = Files.readString(files.resolve("launch.json"));
    return "%016x\n"
        .formatted(new BigInteger(launch.replaceFirst("(?s).*\"expect\":\\s*\\[(\\d+).*", "$1")));
  }
}
