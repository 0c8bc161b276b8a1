package dev.jtblgen.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.diagnostic.DiagnosticRenderer;
import dev.jtblgen.lang.source.SourceFile;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A command's standard streams.
 *
 * @param in standard input
 * @param out standard output, buffered; {@link Command} flushes it
 * @param err standard error, in UTF-8
 * @param colored whether diagnostics go to a terminal that wants colour
 * @param progress what the terminal is told of a long run
 */
public record Console(
    InputStream in, OutputStream out, PrintStream err, boolean colored, Progress progress) {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Streams that are no terminal. */
  public static Console of(InputStream in, OutputStream out, OutputStream err) {
    return new Console(
        in,
        out,
        new PrintStream(err, true, UTF_8),
        false,
        new Progress(OutputStream.nullOutputStream()));
  }

  /** The streams of this process. */
  public static Console system() {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    if (!errorIsTerminal() || "dumb".equals(System.getenv("TERM"))) {
      return of(System.in, new BufferedOutputStream(out, BUFFER_BYTES), err);
    }
    Progress progress = new Progress(err);
    boolean writesFile = Files.isRegularFile(Path.of("/dev/stdout"));
    return new Console(
        progress.input(System.in),
        new BufferedOutputStream(writesFile ? out : progress.results(out), BUFFER_BYTES),
        new PrintStream(progress.messages(), true, UTF_8),
        wantsColor(System.getenv(), true),
        progress);
  }

  static boolean wantsColor(Map<String, String> environment, boolean isTerminal) {
    return isTerminal
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !environment.getOrDefault("TERM", "").equals("dumb");
  }

  /** Java cannot ask about standard error alone, so a launcher says, or else Linux does. */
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

  /** Writes to a file as {@link OutputFile} does, or to standard output for {@code -}. */
  public void write(String file, boolean onlyIfChanged, OutputFile.Content content) {
    if (!file.equals("-")) {
      OutputFile.write(Path.of(file), onlyIfChanged, content);
      return;
    }
    try {
      content.writeTo(out);
    } catch (IOException failure) {
      throw CommandException.io("write", "<stdout>", failure);
    }
  }

  /** Writes text as UTF-8 to a file, or to standard output for {@code -}. */
  public void write(String file, String text) {
    write(file, false, OutputFile.text(text));
  }
}
