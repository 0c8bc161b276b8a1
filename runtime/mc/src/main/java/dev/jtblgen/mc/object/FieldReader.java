package dev.jtblgen.mc.object;

import java.nio.ByteOrder;

/** Reads the fields of a table in turn. The caller has checked the table's size. */
final class FieldReader {
  private final Bytes bytes;
  private final ByteOrder order;
  private final int wordSize;
  private int position;

  FieldReader(Bytes bytes, ByteOrder order, boolean is64Bit) {
    this.bytes = bytes;
    this.order = order;
    this.wordSize = is64Bit ? 8 : 4;
  }

  boolean hasMore() {
    return position < bytes.size();
  }

  int u8() {
    return (int) next(1);
  }

  int u16() {
    return (int) next(2);
  }

  long u32() {
    return next(4);
  }

  long word() {
    return next(wordSize);
  }

  long signedWord() {
    return wordSize == 8 ? word() : (int) word();
  }

  void skip(int size) {
    position += size;
  }

  private long next(int size) {
    long value = bytes.number(position, size, order);
    position += size;
    return value;
  }
}
