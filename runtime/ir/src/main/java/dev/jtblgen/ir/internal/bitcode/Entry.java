package dev.jtblgen.ir.internal.bitcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record of a block: its code, and a cursor over its operands, which are unsigned. */
final class Entry {
  private final int code;
  private final long[] operands;

  private final @Nullable Bits blob;
  private int cursor;

  /** The first operand is the code. */
  Entry(long[] operands, @Nullable Bits blob) {
    this.operands = operands;

    this.blob = blob;
    this.code = nextInt();
  }

  int code() {
    return code;
  }

  int remaining() {
    return operands.length - cursor;
  }

  boolean hasNext() {
    return cursor < operands.length;
  }

  long next() {
    if (cursor >= operands.length) {
      throw MalformedBitcode.damaged("a record has too few operands");
    }
    return operands[cursor++];
  }

  /** The next operand, or zero if the record is from a version that did not have it yet. */
  long nextOrZero() {
    return hasNext() ? next() : 0;
  }

  /** An operand, counted from 0, wherever the cursor is. */
  long get(int index) {
    if (index + 1 >= operands.length) {
      throw MalformedBitcode.damaged("a record has too few operands");
    }
    return operands[index + 1];
  }

  /** An operand that lies so far beyond the cursor. */
  long peek(int distance) {
    return get(cursor - 1 + distance);
  }

  int nextInt() {
    return (int) next(Integer.MAX_VALUE, "a number");
  }

  long next(long limit, String what) {
    long value = next();
    if (value < 0 || value > limit) {
      throw MalformedBitcode.damaged(
          what + " is " + Long.toUnsignedString(value) + ", above " + limit);
    }
    return value;
  }

  /** A number whose sign is in its lowest bit. Minus zero stands for the least long. */
  long nextSigned() {
    return signed(next());
  }

  static long signed(long value) {
    return (value & 1) == 0 ? value >>> 1 : value == 1 ? Long.MIN_VALUE : -(value >>> 1);
  }

  /** An unsigned number from signed words of 64 bits, the lowest first. */
  BigInteger nextWide(long words) {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * checkedCount(words));
    for (int at = bytes.capacity() - Long.BYTES; at >= 0; at -= Long.BYTES) {
      bytes.putLong(at, nextSigned());
    }
    return new BigInteger(1, bytes.array());
  }

  /** An alignment in bytes, or 0 if there is none. */
  long nextAlignment() {
    return alignment(nextOrZero());
  }

  /** Alignments are stored as one more than their logarithm. */
  static long alignment(long stored) {
    if (stored < 0 || stored > 33) {
      throw MalformedBitcode.damaged("an alignment is above 2^32");
    }
    return stored == 0 ? 0 : 1L << (stored - 1);
  }

  /** A string of one byte to an operand. */
  String nextText(long length) {
    byte[] text = new byte[checkedCount(length)];
    for (int i = 0; i < text.length; i++) {
      text[i] = (byte) operands[cursor++];
    }
    return new String(text, ISO_8859_1);
  }

  String restAsText() {
    return nextText(remaining());
  }

  /** A string that a zero ends. */
  String nextTerminatedText() {
    int end = cursor;
    while (end < operands.length && operands[end] != 0) {
      end++;
    }
    String text = nextText(end - cursor);
    next();
    return text;
  }

  Bits blob() {
    if (blob == null) {
      throw MalformedBitcode.damaged("a record lacks its bytes");
    }
    return blob;
  }

  private int checkedCount(long count) {
    if (count < 0 || count > remaining()) {
      throw MalformedBitcode.damaged("a record has too few operands");
    }
    return (int) count;
  }

  /** The element of a table that the file has defined. */
  static <T> T element(List<T> table, long index, String what) {
    if (index < 0 || index >= table.size()) {
      throw MalformedBitcode.damaged(what + " " + Long.toUnsignedString(index) + " is not defined");
    }
    return table.get((int) index);
  }

  /** The element of a table that the format defines. */
  static <T> T choice(List<T> table, long index, String what) {
    if (index < 0 || index >= table.size()) {
      throw MalformedBitcode.unknown(what, index);
    }
    return table.get((int) index);
  }
}
