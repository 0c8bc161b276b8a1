package dev.jtblgen.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.outputs.internal.Content;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * A command's standard streams.
 *
 * @param in standard input
 * @param out standard output, buffered; {@link Command} flushes it
 * @param err standard error, in UTF-8
 * @param colored whether diagnostics go to a terminal that wants colour
 * @param progress what the terminal is told of a long run
 * @param isSystem whether the streams are those of this process, which may be redirected files
 * @param inputs the files that the command has read, which no output may replace
 */
public record Console(
    InputStream in,
    OutputStream out,
    PrintStream err,
    boolean colored,
    Progress progress,
    boolean isSystem,
    Set<Path> inputs) {
  static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");
  private static final int BUFFER_BYTES = 1 << 16;

  /** Streams that are no terminal. */
  public static Console of(InputStream in, OutputStream out, OutputStream err) {
    return plain(in, out, err, false);
  }

  private static Console plain(
      InputStream in, OutputStream out, OutputStream err, boolean isSystem) {
    return new Console(
        in,
        out,
        new PrintStream(err, true, UTF_8),
        false,
        new Progress(OutputStream.nullOutputStream()),
        isSystem,
        new ConcurrentSkipListSet<>());
  }

  /** The streams of this process. */
  public static Console system() {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    if (!errorIsTerminal() || "dumb".equals(System.getenv("TERM"))) {
      return plain(System.in, new BufferedOutputStream(out, BUFFER_BYTES), err, true);
    }
    Progress progress = new Progress(err);
    boolean writesFile = Files.isRegularFile(STANDARD_OUTPUT);
    return new Console(
        progress.input(System.in),
        new BufferedOutputStream(writesFile ? out : progress.results(out), BUFFER_BYTES),
        new PrintStream(progress.messages(), true, UTF_8),
        wantsColor(System.getenv(), true),
        progress,
        true,
        new ConcurrentSkipListSet<>());
  }

  static boolean wantsColor(Map<String, String> environment, boolean isTerminal) {
    return isTerminal
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !environment.getOrDefault("TERM", "").equals("dumb");
  }

  /**
   * Java cannot tell whether standard error alone is a terminal, so the launcher says, or else
   * Linux does.
   */
  private static boolean errorIsTerminal() {
    String told = System.getProperty("jtblgen.terminal");
    if (told != null) {
      return Boolean.parseBoolean(told);
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return false;
    }
  }

  /** Writes text to standard output, as UTF-8. */
  public void print(String text) {
    try {
      out.write(text.getBytes(UTF_8));
    } catch (IOException failure) {
      throw CommandException.io("write", "<stdout>", failure);
    }
  }

  /** Reads a file, or standard input for {@code -}. */
  public SourceFile read(String file) {
    if (!file.equals("-")) {
      inputs.add(Path.of(file));
    } else if (isSystem) {
      inputs.add(STANDARD_INPUT);
    }
    try {
      return file.equals("-") ? SourceFile.read("<stdin>", in) : SourceFile.read(Path.of(file));
    } catch (IOException failure) {
      throw CommandException.io("read", file, failure);
    }
  }

  /** The text rendering that suits standard error. */
  public DiagnosticRenderer renderer() {
    return colored ? DiagnosticRenderer.COLOR : DiagnosticRenderer.PLAIN;
  }

  /** Notes files that the command has read in another way than {@link #read}. */
  public void addInputs(List<SourceFile> sources) {
    for (SourceFile source : sources) {
      if (source.path().isPresent()) {
        inputs.add(source.path().get());
      }
    }
  }

  /** Writes a command's only output, as UTF-8, to a file or to standard output for {@code -}. */
  public void write(String file, String text) {
    try (Outputs outputs = new Outputs(this)) {
      outputs.open(file).write(Content.of(text));
      outputs.commit();
    }
  }
}
