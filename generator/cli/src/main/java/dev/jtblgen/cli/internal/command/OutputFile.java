package dev.jtblgen.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a file all at once, so that a failure leaves what was there. Unlike a {@code
 * Transaction}, it streams its content, and writes through a link or to a device, as {@code -o}
 * must.
 */
public final class OutputFile implements AutoCloseable {
  /** What goes into a file. */
  @FunctionalInterface
  public interface Content {
    /** Writes all of it. */
    void writeTo(OutputStream out) throws IOException;
  }

  private static final int MOST_LINKS = 40;

  private final Path target;
  private @Nullable Path temporary;

  private OutputFile(Path target) {
    this.target = target;
  }

  /** Text, as UTF-8. */
  public static Content text(String text) {
    return out -> out.write(text.getBytes(UTF_8));
  }

  /** Replaces one file. With {@code onlyIfChanged}, a file with the same bytes keeps its date. */
  public static void write(Path file, boolean onlyIfChanged, Content content) {
    try (OutputFile output = prepare(file, content)) {
      output.commit(onlyIfChanged);
    }
  }

  /**
   * Writes the content beside the file. A device or pipe, such as /dev/null, is written at once.
   */
  public static OutputFile prepare(Path file, Content content) {
    try {
      if (isStream(file)) {
        fill(file, StandardOpenOption.APPEND, content);
        return new OutputFile(file);
      }
      OutputFile output = new OutputFile(followLinks(file));
      if (Files.exists(output.target) && !Files.isWritable(output.target)) {
        throw new AccessDeniedException(file.toString());
      }
      Path temporary =
          output.target.resolveSibling(
              ".jtblgen-" + Long.toHexString(new Random().nextLong()) + ".tmp");
      output.temporary = temporary;
      boolean filled = false;
      try {
        fill(temporary, StandardOpenOption.CREATE_NEW, content);
        filled = true;
      } finally {
        if (!filled) {
          output.close();
        }
      }
      return output;
    } catch (IOException failure) {
      throw CommandException.io("write", file, failure);
    }
  }

  /** /dev/stdout may lead to a plain file, which must not be replaced under its owner. */
  private static boolean isStream(Path file) {
    return (Files.exists(file) && !Files.isRegularFile(file))
        || file.startsWith("/dev/stdout")
        || file.startsWith("/dev/stderr")
        || file.startsWith("/dev/fd");
  }

  private static Path followLinks(Path file) throws IOException {
    Path target = file;
    for (int i = 0; Files.isSymbolicLink(target); i++) {
      if (i == MOST_LINKS) {
        throw new IOException("too many levels of symbolic links");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private static void fill(Path file, StandardOpenOption mode, Content content) throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(
            Files.newOutputStream(file, mode, StandardOpenOption.WRITE), 1 << 16)) {
      content.writeTo(out);
    }
  }

  /** Puts the prepared content in the file's place. */
  public void commit(boolean onlyIfChanged) {
    Path prepared = temporary;
    if (prepared == null) {
      return;
    }
    try {
      if (Files.exists(target)) {
        if (onlyIfChanged && Files.mismatch(prepared, target) < 0) {
          return;
        }
        if (target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(prepared, Files.getPosixFilePermissions(target));
        }
      }
      Files.move(prepared, target, StandardCopyOption.ATOMIC_MOVE);
      temporary = null;
    } catch (IOException failure) {
      throw CommandException.io("write", target, failure);
    }
  }

  /** Discards content that was not committed. */
  @Override
  public void close() {
    if (temporary != null) {
      temporary.toFile().delete();
      temporary = null;
    }
  }
}
