package dev.jtblgen.lang.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.lang.internal.text.ByteStrings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one file, as read at one place. A file that is included twice gives two objects,
 * each with its own {@link #includedFrom()}.
 */
public final class SourceFile {
  private final String name;
  private final byte[] bytes;
  private final @Nullable Path path;
  private final @Nullable Span includedFrom;
  private volatile @Nullable Lines lines;

  private SourceFile(String name, byte[] bytes, @Nullable Path path, @Nullable Span includedFrom) {
    this.name = name;
    this.bytes = bytes;
    this.path = path;
    this.includedFrom = includedFrom;
  }

  /** A source that is no file on disk. Messages call it {@code name}. */
  public static SourceFile of(String name, byte[] bytes) {
    return new SourceFile(name, bytes.clone(), null, null);
  }

  /** A source with the UTF-8 bytes of {@code text}. */
  public static SourceFile of(String name, String text) {
    return new SourceFile(name, text.getBytes(UTF_8), null, null);
  }

  /** Reads a file. Its name is the path as given. */
  public static SourceFile read(Path path) throws IOException {
    try (InputStream input = Files.newInputStream(path)) {
      return new SourceFile(path.toString(), readBounded(input, Files.size(path)), path, null);
    }
  }

  /** Reads a stream to its end, and leaves it open. */
  public static SourceFile read(String name, InputStream input) throws IOException {
    return new SourceFile(name, readBounded(input, 0), null, null);
  }

  private static byte[] readBounded(InputStream input, long expected) throws IOException {
    int mebibytes = 128;
    int limit = mebibytes << 20;
    // With the size known, a file is read straight into its array.
    byte[] bytes = new byte[(int) Math.min(limit, Math.max(1, expected))];
    int count = 0;
    while (true) {
      int read = input.read(bytes, count, Math.min(bytes.length - count, 1 << 16));
      if (read < 0) {
        return Arrays.copyOf(bytes, count);
      }
      count += read;
      if (count == bytes.length) {
        int next = input.read();
        if (next < 0) {
          return bytes;
        } else if (count == limit) {
          throw new IOException("it is larger than the limit of " + mebibytes + " MiB");
        }
        bytes = Arrays.copyOf(bytes, Math.min(limit, Math.max(1 << 13, 2 * count)));
        bytes[count++] = (byte) next;
      }
    }
  }

  /** The same text, as brought in by the include directive at {@code directive}. */
  public SourceFile includedAt(Span directive) {
    return new SourceFile(name, bytes, path, directive);
  }

  /** The same text under another name, as the file at {@code path}: an editor's unsaved text. */
  public SourceFile placedAt(Path path, String name) {
    return new SourceFile(name, bytes, path, includedFrom);
  }

  /** Whether the other source has the same bytes. */
  public boolean hasSameText(SourceFile other) {
    return Arrays.equals(bytes, other.bytes);
  }

  /** The name that messages use. */
  public String name() {
    return name;
  }

  /** The file on disk, if this source was read from one. */
  public Optional<Path> path() {
    return Optional.ofNullable(path);
  }

  /** The include directive that brought this file in; empty for the root. */
  public Optional<Span> includedFrom() {
    return Optional.ofNullable(includedFrom);
  }

  /** The number of bytes. */
  public int length() {
    return bytes.length;
  }

  /** A copy of the content. */
  public byte[] bytes() {
    return bytes.clone();
  }

  /** The text between two byte offsets: UTF-8 if it is valid as such, and Latin-1 otherwise. */
  public String text(int start, int end) {
    return ByteStrings.decode(bytes, start, end);
  }

  /** The line that holds a byte offset, from 1. LF, CR and CRLF each end a line. */
  public int lineOf(int offset) {
    return lines().lineOf(offset);
  }

  /** The number of lines. What follows the last line end counts as one, even if it is empty. */
  public int lineCount() {
    return lineOf(bytes.length);
  }

  /** A line, counted from 1, without its line end. */
  public Span line(int number) {
    return new Span(this, lines().start(number), lines().end(number));
  }

  /**
   * The offset of a line and column, each from 1. A column outside the line gives its nearer end.
   */
  public int offsetOf(int line, int column) {
    return lines().offsetOf(line, column);
  }

  /** The offset at which the text starts: past the UTF-8 byte order mark, if there is one. */
  public int textStart() {
    boolean marked =
        bytes.length >= 3
            && bytes[0] == (byte) 0xEF
            && bytes[1] == (byte) 0xBB
            && bytes[2] == (byte) 0xBF;
    return marked ? 3 : 0;
  }

  Lines lines() {
    Lines index = lines;
    if (index == null) {
      index = new Lines(bytes, textStart());
      lines = index;
    }
    return index;
  }

  @Override
  public String toString() {
    return name;
  }
}
