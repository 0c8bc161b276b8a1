package dev.jtblgen.mc.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteOrder;

/** A cursor over a part of a DWARF section. */
final class DwarfInput {
  /** The data is cut short, or has a form that this reader does not know. */
  static final class Malformed extends Exception {
    private static final long serialVersionUID = 1;
  }

  private final byte[] bytes;
  private final ByteOrder order;
  private final int end;
  private int at;

  DwarfInput(byte[] bytes, ByteOrder order) {
    this(bytes, order, 0, bytes.length);
  }

  private DwarfInput(byte[] bytes, ByteOrder order, int start, int end) {
    this.bytes = bytes;
    this.order = order;
    this.at = start;
    this.end = end;
  }

  int remaining() {
    return end - at;
  }

  /** Passes over the next bytes, and returns a cursor over them. */
  DwarfInput take(long count) throws Malformed {
    int start = advance(count);
    return new DwarfInput(bytes, order, start, at);
  }

  private int advance(long count) throws Malformed {
    if (count < 0 || count > remaining()) {
      throw new Malformed();
    }
    at += (int) count;
    return at - (int) count;
  }

  int unsignedByte() throws Malformed {
    return bytes[advance(1)] & 0xFF;
  }

  long unsigned(int size) throws Malformed {
    int start = advance(size);
    long value = 0;
    for (int index = 0; index < size; index++) {
      int place = order.equals(ByteOrder.BIG_ENDIAN) ? index : size - 1 - index;
      value = (value << Byte.SIZE) | (bytes[start + place] & 0xFF);
    }
    return value;
  }

  long uleb128() throws Malformed {
    return leb128(false);
  }

  long sleb128() throws Malformed {
    return leb128(true);
  }

  private long leb128(boolean isSigned) throws Malformed {
    long value = 0;
    long shift = 0;
    int next;
    do {
      next = unsignedByte();
      value |= shift < Long.SIZE ? (next & 0x7FL) << shift : 0;
      shift += 7;
    } while (next >= 0x80);
    return isSigned && shift < Long.SIZE && (next & 0x40) != 0 ? value | (-1L << shift) : value;
  }

  /** A string that a zero ends. */
  String string() throws Malformed {
    int start = at;
    int length = 0;
    while (unsignedByte() != 0) {
      length++;
    }
    return new String(bytes, start, length, UTF_8);
  }
}
