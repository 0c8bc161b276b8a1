package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A run of {@code jsim --gdb} in this JVM, on a port that the system chooses. */
final class Debuggee {
  static final Path SOURCES = Oracles.root().resolve("backends/tools/src/test/debug");

  private static final Pattern WAITING = Pattern.compile("waiting for GDB on 127.0.0.1:(\\d+)\n");
  private static final int MOST_SECONDS = 300;

  private final Path program;
  private final CompletableFuture<Integer> port = new CompletableFuture<>();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final ByteArrayOutputStream errors =
      new ByteArrayOutputStream() {
        @Override
        public synchronized void flush() {
          Matcher waiting = WAITING.matcher(toString(UTF_8));
          if (waiting.find()) {
            port.complete(Integer.valueOf(waiting.group(1)));
          }
        }
      };

  Debuggee(Path description, Path program, String... flags) {
    this.program = program;
    List<String> words = new ArrayList<>(List.of("--td", description.toString(), "--gdb", "0"));
    words.addAll(List.of(flags));
    words.add(program.toString());
    Thread thread =
        new Thread(
            () -> {
              String[] line = words.toArray(String[]::new);
              status.complete(Jsim.run(line, InputStream.nullInputStream(), output, errors));
              port.completeExceptionally(new AssertionError(errors.toString(UTF_8)));
            });
    thread.setDaemon(true);
    thread.start();
  }

  /** The root file of an example, such as {@code RV32}. */
  static Path example(String name) {
    return Oracles.root()
        .resolve("examples/" + name.toLowerCase(Locale.ROOT) + "/src/main/resources")
        .resolve(name + ".td");
  }

  /** Links a program in a folder, with jcc. */
  static Path build(Path folder, Path description, Path source, String flags) {
    Tool run =
        Tool.run(folder, "jcc --td " + description + " " + flags.strip() + " " + source + " -o ~p");
    assertThat(run).isEqualTo(new Tool(0, "", ""));
    return folder.resolve("p");
  }

  int port() {
    return port.orTimeout(MOST_SECONDS, TimeUnit.SECONDS).join();
  }

  /** What gdb-multiarch prints for a script. */
  String gdb(Path gdb, String script) throws IOException {
    Path file = Files.writeString(program.resolveSibling("script.gdb"), script);
    String target = "target remote 127.0.0.1:" + port();
    Oracles.Run run =
        Oracles.run(
            Duration.ofSeconds(MOST_SECONDS),
            gdb,
            "-nx",
            "-batch",
            "-ex",
            target,
            "-x",
            file,
            program);
    return run.output() + run.errors();
  }

  /** Waits for jsim to end. The errors are those after the lines that say how to connect. */
  Tool result() {
    int ended = status.orTimeout(MOST_SECONDS, TimeUnit.SECONDS).join();
    String later =
        errors.toString(UTF_8).replaceFirst("jsim: waiting.*\n(.* has no Debugger.*\n)?", "");
    return new Tool(ended, output.toString(UTF_8), later);
  }
}
