package dev.jtblgen.mc.internal.relocate;

import java.util.Optional;

/** An unsigned number with seven bits to a byte, which keeps the length that it has. */
public record Leb128Field() implements Field {
  private static final int BITS = 7;
  private static final int MORE = 1 << BITS;
  private static final int LONGEST = 10;

  @Override
  public boolean liesIn(byte[] bytes, long offset) {
    return offset >= 0 && offset < bytes.length && length(bytes, (int) offset) > 0;
  }

  /** The number of bytes, or 0 if the number does not end. */
  private static int length(byte[] bytes, int offset) {
    for (int index = 0; index < LONGEST && offset + index < bytes.length; index++) {
      if ((bytes[offset + index] & MORE) == 0) {
        return index + 1;
      }
    }
    return 0;
  }

  @Override
  public long read(byte[] bytes, int offset) {
    long value = 0;
    for (int index = length(bytes, offset) - 1; index >= 0; index--) {
      value = value << BITS | (bytes[offset + index] & (MORE - 1));
    }
    return value;
  }

  @Override
  public void write(byte[] bytes, int offset, long value) {
    for (int index = length(bytes, offset) - 1; index >= 0; index--) {
      int at = offset + index;
      bytes[at] = (byte) ((bytes[at] & MORE) | ((value >>> (index * BITS)) & (MORE - 1)));
    }
  }

  @Override
  public Optional<String> mismatch(byte[] bytes, int offset, long value) {
    int bits = length(bytes, offset) * BITS;
    return bits >= Long.SIZE || value >>> bits == 0
        ? Optional.empty()
        : Optional.of("cannot hold " + value + " in its " + bits + " bits");
  }

  @Override
  public String signature() {
    return "uleb128";
  }
}
