package dev.jtblgen.lang.internal.term;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects byte strings, and passes them on in large blocks if it has a stream. */
public final class TextSink {
  private final @Nullable OutputStream out;
  private byte[] buffer;
  private int length;

  /** A sink that keeps everything, for {@link #toString}. */
  public TextSink() {
    this.out = null;
    this.buffer = new byte[64];
  }

  /** A sink whose methods throw {@link UncheckedIOException} if the stream fails. */
  public TextSink(OutputStream out) {
    this.out = out;
    this.buffer = new byte[1 << 16];
  }

  public TextSink add(char oneByte) {
    if (length == buffer.length) {
      makeRoom(1);
    }
    buffer[length++] = (byte) oneByte;
    return this;
  }

  @SuppressWarnings("deprecation") // It takes each character's low byte, which is what is wanted.
  public TextSink add(String bytes) {
    int count = bytes.length();
    if (count > buffer.length - length) {
      makeRoom(count);
    }
    bytes.getBytes(0, count, buffer, length);
    length += count;
    return this;
  }

  public TextSink add(long number) {
    return number >= 0 && number <= 9 ? add((char) ('0' + number)) : add(Long.toString(number));
  }

  private void makeRoom(int count) {
    flush();
    if (count > buffer.length - length) {
      buffer = Arrays.copyOf(buffer, Math.max(buffer.length * 2, length + count));
    }
  }

  public void flush() {
    if (out != null) {
      try {
        out.write(buffer, 0, length);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
      length = 0;
    }
  }

  @Override
  public String toString() {
    return new String(buffer, 0, length, ISO_8859_1);
  }
}
