package dev.jtblgen.mc.internal.decode;

import java.util.ArrayList;
import java.util.List;

/** Finds, by a few of their first 64 bits, the short list of instructions that bytes may be. */
public final class DecisionTree {
  private static final int SHORT_ENOUGH = 2;
  private static final int WIDEST_TEST = 8;

  private final int shift;
  private final DecisionTree[] children;
  private final FormReader[] candidates;

  /** Each leaf keeps the order of {@code readers}. */
  public DecisionTree(List<FormReader> readers) {
    long test = readers.size() <= SHORT_ENOUGH ? 0 : bestTest(readers);
    shift = Long.numberOfTrailingZeros(test);
    children = new DecisionTree[test == 0 ? 0 : 1 << Long.bitCount(test)];
    candidates = test == 0 ? readers.toArray(new FormReader[0]) : new FormReader[0];
    for (int index = 0; index < children.length; index++) {
      long bits = (long) index << shift;
      List<FormReader> possible = new ArrayList<>();
      for (FormReader reader : readers) {
        if (((reader.layout.value[0] ^ bits) & reader.layout.fixed[0] & test) == 0) {
          possible.add(reader);
        }
      }
      children[index] = new DecisionTree(possible);
    }
  }

  public FormReader[] candidates(long word) {
    DecisionTree node = this;
    while (node.children.length > 0) {
      node = node.children[(int) (word >>> node.shift) & (node.children.length - 1)];
    }
    return node.candidates;
  }

  /**
   * The mask to switch on: the longest run of bits that are fixed in all the instructions and that
   * tell some apart. Failing that, it is the single bit that splits the list best, or 0.
   */
  private static long bestTest(List<FormReader> readers) {
    long common = -1;
    long differing = 0;
    for (FormReader reader : readers) {
      common &= reader.layout.fixed[0];
      differing |= reader.layout.value[0] ^ readers.get(0).layout.value[0];
    }
    long best = 0;
    long useful = common & differing;
    for (long rest = useful; rest != 0; rest &= rest - 1) {
      int low = Long.numberOfTrailingZeros(rest);
      int width = Math.min(WIDEST_TEST, Long.numberOfTrailingZeros(~(useful >>> low)));
      best = width > Long.bitCount(best) ? ((1L << width) - 1) << low : best;
    }
    return best != 0 ? best : bestBit(readers);
  }

  // An instruction that does not fix the bit is copied into both children, so most must fix it.
  private static long bestBit(List<FormReader> readers) {
    long best = 0;
    int bestGain = 0;
    for (long bit = 1; bit != 0; bit <<= 1) {
      int[] counts = new int[2];
      for (FormReader reader : readers) {
        if ((reader.layout.fixed[0] & bit) != 0) {
          counts[(reader.layout.value[0] & bit) == 0 ? 0 : 1]++;
        }
      }
      int gain = Math.min(counts[0], counts[1]);
      if (gain > bestGain && 4 * (counts[0] + counts[1]) >= 3 * readers.size()) {
        best = bit;
        bestGain = gain;
      }
    }
    return best;
  }
}
