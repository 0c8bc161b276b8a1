package dev.jtblgen.tools.internal.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.cli.internal.command.CommandException;
import dev.jtblgen.mc.object.Bytes;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** The user's clang. What it makes comes back through a pipe, so there are no temporary files. */
record Clang(String program) {
  static final String VARIABLE = "JTBLGEN_CLANG";
  private static final Executor OWN_THREAD = task -> new Thread(task, "clang").start();

  record Run(int status, Bytes output, String messages) {}

  /**
   * Finds the clang that the flag or the variable names, or else {@code clang} on the PATH, or else
   * the newest {@code clang-N} there.
   */
  static Clang find(Optional<String> named, Map<String, String> environment) {
    return named
        .or(() -> Optional.ofNullable(environment.get(VARIABLE)).filter(it -> !it.isEmpty()))
        .or(() -> onPath(environment.getOrDefault("PATH", environment.getOrDefault("Path", ""))))
        .map(Clang::new)
        .orElseThrow(
            () ->
                new CommandException(
                    "C needs clang, and the PATH has neither clang nor one such as clang-22;"
                        + " install it, or name it with --clang or "
                        + VARIABLE));
  }

  private static Optional<String> onPath(String path) {
    List<File> found = new ArrayList<>();
    for (String folder : path.split(File.pathSeparator, -1)) {
      File[] files = new File(folder).listFiles((parent, name) -> isClang(name));
      found.addAll(files == null ? List.of() : Arrays.asList(files));
    }
    return found.stream()
        .map(File::toPath)
        .filter(it -> Files.isRegularFile(it) && Files.isExecutable(it))
        .max(Comparator.comparingInt(Clang::version))
        .map(Path::toString);
  }

  private static boolean isClang(String name) {
    return name.startsWith("clang") && name.matches("clang(-\\d{1,4})?(\\.exe)?");
  }

  private static int version(Path program) {
    String digits = program.getFileName().toString().replaceAll("\\D", "");
    return digits.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(digits);
  }

  List<String> command(List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(arguments);
    return command;
  }

  Run run(List<String> arguments, byte[] input) {
    Process process;
    try {
      process = new ProcessBuilder(command(arguments)).start();
    } catch (IOException failure) {
      String reason =
          String.valueOf(failure.getMessage()).replaceFirst(".*error[=:] ?\\d+[, ]*", "");
      throw new CommandException("cannot run '" + program + "': " + reason);
    }
    try {
      OWN_THREAD.execute(() -> feed(process, input));
      CompletableFuture<byte[]> messages =
          CompletableFuture.supplyAsync(() -> drain(process.getErrorStream()), OWN_THREAD);
      Bytes output = Bytes.of(drain(process.getInputStream()));
      return new Run(
          process.onExit().join().exitValue(), output, new String(messages.join(), UTF_8));
    } finally {
      process.destroy();
    }
  }

  private static void feed(Process process, byte[] input) {
    try (OutputStream pipe = process.getOutputStream()) {
      pipe.write(input);
    } catch (IOException ignored) {
      // clang has ended early, and its status says why.
    }
  }

  private static byte[] drain(InputStream pipe) {
    try (pipe) {
      return pipe.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
