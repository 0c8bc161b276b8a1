package dev.jtblgen.mc.object;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable row of bytes, whose slices share its memory. */
public final class Bytes {
  /** No bytes. */
  public static final Bytes EMPTY = of(new byte[0]);

  private final byte[] array;
  private final int start;
  private final int size;

  private Bytes(byte[] array, int start, int size) {
    this.array = array;
    this.start = start;
    this.size = size;
  }

  /** Returns a view of an array, which the caller must not change afterwards. */
  public static Bytes of(byte[] array) {
    return new Bytes(array, 0, array.length);
  }

  /** Returns the number of bytes. */
  public int size() {
    return size;
  }

  /** Returns one byte, from 0 to 255. */
  public int get(int offset) {
    return array[start + Objects.checkIndex(offset, size)] & 0xff;
  }

  /** Returns the unsigned number in {@code length} bytes, at most eight. */
  public long number(int offset, int length, ByteOrder order) {
    long value = 0;
    for (int i = 0; i < length; i++) {
      value = value << 8 | get(offset + (order == ByteOrder.BIG_ENDIAN ? i : length - 1 - i));
    }
    return value;
  }

  /** Returns whether {@code length} bytes lie at {@code offset}. */
  public boolean has(long offset, long length) {
    return offset >= 0 && length >= 0 && offset <= size && length <= size - offset;
  }

  /** Returns {@code length} of the bytes, without copying them. */
  public Bytes slice(int offset, int length) {
    return new Bytes(array, start + Objects.checkFromIndexSize(offset, length, size), length);
  }

  /** Returns the offset of the first byte with that value at or after {@code from}, or -1. */
  public int indexOf(int value, int from) {
    for (int i = from; i < size; i++) {
      if (array[start + i] == (byte) value) {
        return i;
      }
    }
    return -1;
  }

  /** Returns whether the bytes start with some ASCII text. */
  public boolean startsWith(String text) {
    return size >= text.length() && slice(0, text.length()).text().equals(text);
  }

  /** Returns the bytes as UTF-8 text. */
  public String text() {
    return new String(array, start, size, StandardCharsets.UTF_8);
  }

  /** Copies the bytes into an array. */
  public void copyTo(byte[] target, int offset) {
    System.arraycopy(array, start, target, offset, size);
  }

  /** Returns a copy of the bytes. */
  public byte[] toArray() {
    return Arrays.copyOfRange(array, start, start + size);
  }

  InputStream stream() {
    return new ByteArrayInputStream(array, start, size);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that
        && Arrays.equals(
            array, start, start + size, that.array, that.start, that.start + that.size);
  }

  @Override
  public int hashCode() {
    return ByteBuffer.wrap(array, start, size).hashCode();
  }

  @Override
  public String toString() {
    return size + " bytes";
  }
}
