package dev.jtblgen.iss;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;

/**
 * A program's standard streams. Output is buffered, and is flushed before any read and before any
 * write to standard error.
 */
final class Streams {
  private final PushbackInputStream input;
  private final OutputStream output;
  private final OutputStream error;
  private boolean hasUnflushedOutput;

  Streams(InputStream input, OutputStream output, OutputStream error) {
    this.input = new PushbackInputStream(input);
    this.output = new BufferedOutputStream(output);
    this.error = error;
  }

  void write(byte[] bytes, boolean isError) {
    try {
      if (isError) {
        flush();
        error.write(bytes);
        error.flush();
      } else {
        output.write(bytes);
        hasUnflushedOutput = true;
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Waits for at least one byte, and returns how many came; 0 at the end. */
  int read(byte[] buffer) {
    flush();
    try {
      return Math.max(0, input.read(buffer));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Blocks until a byte arrives or the input ends. */
  boolean hasInputEnded() {
    byte[] next = new byte[1];
    if (read(next) == 0) {
      return true;
    }
    try {
      input.unread(next);
      return false;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  void flush() {
    try {
      if (hasUnflushedOutput) {
        hasUnflushedOutput = false;
        output.flush();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
