package dev.jtblgen.ir.internal.bitcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** A cursor over the bits of a range of bytes, the lowest bit of each byte first. */
final class Bits {
  private final byte[] bytes;
  private final long start;
  private final long end;
  private long position;

  Bits(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.start = 8L * from;
    this.end = 8L * to;
    this.position = start;
  }

  long remaining() {
    return end - position;
  }

  /** Reads up to 32 bits. */
  long fixed(int width) {
    if (width > end - position) {
      throw MalformedBitcode.damaged("a record runs past the end of its block");
    }
    int index = (int) (position >>> 3);
    int skipped = (int) position & 7;
    long value = 0;
    for (int read = 0; read < skipped + width; read += 8) {
      value |= (bytes[index++] & 0xffL) << read;
    }
    position += width;
    return (value >>> skipped) & ((1L << width) - 1);
  }

  /** Reads chunks whose highest bit says that another follows. */
  long variable(int width) {
    long more = 1L << (width - 1);
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += width - 1) {
      long chunk = fixed(width);
      value |= (chunk & (more - 1)) << shift;
      if ((chunk & more) == 0) {
        return value;
      }
    }
    throw MalformedBitcode.damaged("a number has over 64 bits");
  }

  /** Reads a count of things that each take {@code bitsEach} or more of the bits that follow. */
  int count(int width, int bitsEach) {
    long count = variable(width);
    if (count < 0 || count > Math.min(remaining() / bitsEach, Integer.MAX_VALUE / 16)) {
      throw MalformedBitcode.damaged("a record is longer than its block");
    }
    return (int) count;
  }

  void alignToWord() {
    position = Math.min(end, position + ((start - position) & 31));
  }

  /** Steps over whole bytes, and gives a cursor over them. */
  Bits take(long length) {
    Bits taken = slice((position - start) / 8, length);
    position += 8 * length;
    return taken;
  }

  /** A cursor over some bytes, counted from the start of this range. */
  Bits slice(long offset, long length) {
    long size = (end - start) / 8;
    if (offset < 0 || length < 0 || offset > size || length > size - offset) {
      throw MalformedBitcode.damaged("a string lies outside its table");
    }
    int from = (int) (start / 8 + offset);
    return new Bits(bytes, from, from + (int) length);
  }

  /** All the bytes of the range, one to a character. */
  String text() {
    return new String(bytes, (int) (start / 8), (int) ((end - start) / 8), ISO_8859_1);
  }

  /** Whether what is left is too short for a block, or all zeros, as archivers leave it. */
  boolean isAtPadding() {
    for (long at = position; remaining() >= Long.SIZE && at < end; at += 8) {
      if (bytes[(int) (at / 8)] != 0) {
        return false;
      }
    }
    return true;
  }
}
