package dev.jtblgen.ir.text;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;

/** Writes bitcode that LLVM never would. It uses no abbreviations, and names no globals. */
final class BitWriter {
  private static final int WIDTH = 4;

  private final BitSet bits = new BitSet();
  private final Deque<Integer> lengths = new ArrayDeque<>();
  private int size;

  /** Starts a module of the version that needs no string table. */
  BitWriter() {
    fixed(0xdec04342L, 32);
    enter(8).record(1, 1);
  }

  private void fixed(long value, int width) {
    for (int i = 0; i < width; i++) {
      bits.set(size++, (value >>> i & 1) != 0);
    }
  }

  private void variable(long value, int width) {
    long rest = value;
    for (; rest >>> (width - 1) != 0; rest >>>= width - 1) {
      fixed(rest | 1L << (width - 1), width);
    }
    fixed(rest, width);
  }

  BitWriter enter(int block) {
    fixed(1, lengths.isEmpty() ? 2 : WIDTH);
    variable(block, 8);
    variable(WIDTH, 4);
    size = (size + 31) & -32;
    lengths.push(size);
    size += 32;
    return this;
  }

  BitWriter leave() {
    int end = (size + WIDTH + 31) & -32;
    size = lengths.pop();
    fixed((end - size) / 32 - 1, 32);
    size = end;
    return this;
  }

  BitWriter record(int code, long... operands) {
    return recordClaiming(code, operands.length, operands);
  }

  BitWriter recordClaiming(int code, long count, long... operands) {
    fixed(3, WIDTH);
    variable(code, 6);
    variable(count, 6);
    for (long operand : operands) {
      variable(operand, 6);
    }
    return this;
  }

  byte[] finish() {
    while (!lengths.isEmpty()) {
      leave();
    }
    return Arrays.copyOf(bits.toByteArray(), size / 8);
  }
}
