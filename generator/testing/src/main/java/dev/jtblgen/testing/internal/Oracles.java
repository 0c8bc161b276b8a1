package dev.jtblgen.testing.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds and runs the outside programs that judge our output. */
public final class Oracles {
  /** What a program did. Its output is read as Latin-1, so that every byte survives. */
  public record Run(int status, String output, String errors) {}

  private Oracles() {}

  /** The root of the checkout. */
  public static Path root() {
    return Path.of(System.getProperty("jtblgen.root"));
  }

  /** Finds a program on the PATH. Without it the test is skipped, or fails in CI. */
  public static Path program(String name) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> missing(name));
  }

  /** Returns a file that a package installs. Without it the test is skipped, or fails in CI. */
  public static Path installed(String path) {
    return Files.exists(Path.of(path)) ? Path.of(path) : missing(path);
  }

  /** The folder that a variable names. Without it the test is skipped, or fails in CI. */
  public static Path named(String variable) {
    String folder = System.getenv(variable);
    return folder == null ? missing("the folder of " + variable) : installed(folder);
  }

  /** The folder in which Debian's llvm-22-dev has LLVM's own {@code llvm/Target/Target.td}. */
  public static Path llvmIncludes() {
    Path folder = Path.of("/usr/include/llvm-22");
    installed(folder + "/llvm/Target/Target.td");
    return folder;
  }

  /** The folder of an LLVM source tree that holds lib/ and include/; skips the test if unset. */
  public static Path llvmSource() {
    String folder = System.getenv("LLVM_SOURCE");
    return folder == null ? abort("LLVM_SOURCE is not set") : Path.of(folder);
  }

  /** Every n-th input of an outside suite. {@code -Djtblgen.every=1} takes them all. */
  public static <T> Stream<T> sample(List<T> inputs, int usualStep) {
    int step = Integer.getInteger("jtblgen.every", usualStep);
    return IntStream.iterate(0, at -> at < inputs.size(), at -> at + step).mapToObj(inputs::get);
  }

  /** Runs a program with empty standard input. */
  public static Run run(Path program, Object... arguments) {
    return run(Duration.ofMinutes(5), program, arguments);
  }

  /** The same, for a program that may never end. */
  public static Run run(Duration limit, Path program, Object... arguments) {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    try {
      Path output = Files.createTempFile("oracle", ".out");
      Path errors = Files.createTempFile("oracle", ".err");
      try {
        Process process =
            new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        process.getOutputStream().close();
        if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
          process.destroyForcibly();
          throw new AssertionError("did not finish: " + command);
        }
        return new Run(
            process.exitValue(),
            Files.readString(output, ISO_8859_1),
            Files.readString(errors, ISO_8859_1));
      } finally {
        Files.delete(output);
        Files.delete(errors);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new AssertionError(interruption);
    }
  }

  private static Path missing(String oracle) {
    if (System.getenv("JTBLGEN_REQUIRE_ORACLES") != null) {
      throw new AssertionError(oracle + " is not installed");
    }
    return abort(oracle + " is not installed");
  }
}
