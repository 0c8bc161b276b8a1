package dev.jtblgen.iss.internal.memory;

/**
 * A device or a register that hides the memory at some addresses. It receives each access that
 * starts there.
 */
public record Overlay(Range range, Reader reader, Writer writer) {
  /** Answers a load. */
  public interface Reader {
    /** The value of {@code size} bytes at an offset in the range. */
    long read(long offset, int size);
  }

  /** Takes a store. */
  public interface Writer {
    /** Takes {@code size} bytes at an offset in the range. */
    void write(long offset, int size, long value);
  }
}
