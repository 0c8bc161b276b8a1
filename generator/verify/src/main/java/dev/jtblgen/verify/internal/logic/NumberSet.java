package dev.jtblgen.verify.internal.logic;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The numbers that an operand takes. Sets may be large, so each is equal only to itself. */
public final class NumberSet {
  private final long[] sorted;

  public NumberSet(LongStream numbers) {
    this.sorted = numbers.sorted().distinct().toArray();
  }

  public int size() {
    return sorted.length;
  }

  /** The members, from the least. */
  public long get(int index) {
    return sorted[index];
  }

  public boolean contains(long number) {
    return Arrays.binarySearch(sorted, number) >= 0;
  }
}
