package dev.jtblgen.iss.internal.code;

import java.util.Arrays;

/** Where the interpreter has seen an instruction jump, and how often. */
public final class Targets {
  private static final int MOST = 64;

  private long[] addresses = new long[0];
  private long[] counts = new long[0];

  Targets() {}

  void add(long address) {
    int index = 0;
    while (index < addresses.length && addresses[index] != address) {
      index++;
    }
    if (index == MOST) {
      return;
    } else if (index == addresses.length) {
      addresses = Arrays.copyOf(addresses, index + 1);
      counts = Arrays.copyOf(counts, index + 1);
      addresses[index] = address;
    }
    counts[index]++;
  }

  /** The number of different targets. */
  public int size() {
    return addresses.length;
  }

  /** One of the targets. */
  public long address(int index) {
    return addresses[index];
  }

  /** The number of jumps to one of the targets. */
  public long count(int index) {
    return counts[index];
  }
}
