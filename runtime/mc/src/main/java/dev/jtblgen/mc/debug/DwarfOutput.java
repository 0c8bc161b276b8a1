package dev.jtblgen.mc.debug;

import java.io.ByteArrayOutputStream;

/** Gathers those bytes of DWARF that depend on no byte order and no address. */
public final class DwarfOutput {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** Starts with no bytes. */
  public DwarfOutput() {}

  /** Appends the lowest byte of each number. */
  public DwarfOutput bytes(int... numbers) {
    for (int each : numbers) {
      bytes.write(each);
    }
    return this;
  }

  /** Appends bytes as they are. */
  public DwarfOutput append(byte[] more) {
    bytes.writeBytes(more);
    return this;
  }

  /** Appends an unsigned number, with seven bits to a byte. */
  public DwarfOutput uleb128(long value) {
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes.write((int) rest | 0x80);
    }
    return bytes((int) rest);
  }

  /** Appends a signed number, with seven bits to a byte. */
  public DwarfOutput sleb128(long value) {
    long rest = value;
    for (; rest < -0x40 || rest >= 0x40; rest >>= 7) {
      bytes.write((int) rest | 0x80);
    }
    return bytes((int) rest & 0x7F);
  }

  /** All that has been appended. */
  public byte[] toByteArray() {
    return bytes.toByteArray();
  }
}
