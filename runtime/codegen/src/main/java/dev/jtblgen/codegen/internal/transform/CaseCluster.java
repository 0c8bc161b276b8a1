package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Neighbouring cases of a switch that one test decides, in the order of their signed values. */
record CaseCluster(Kind kind, List<Range> ranges) {
  enum Kind {
    RANGE,
    BITS,
    TABLE
  }

  /** Consecutive cases with one target. */
  record Range(BigInteger low, BigInteger high, BasicBlock target, double weight) {
    boolean isSingle() {
      return low.equals(high);
    }
  }

  /** With fewer ranges, a search runs fewer instructions than a jump through a table. */
  private static final int LEAST_FOR_TABLE = 6;

  private static final int ENTRIES_PER_RANGE = 16;
  private static final int ENTRIES_PER_RANGE_FOR_SIZE = 3;

  private static final int MOST_MASKS = 3;

  /** Beyond this depth the cases are halved, which keeps the time near linear. */
  private static final int DEEPEST_GAP = 32;

  /**
   * What the clusters may be.
   *
   * @param maskBits 0 if no bits may be tested
   */
  record Limits(int maskBits, boolean allowsTables, boolean isForSize) {}

  BigInteger low() {
    return ranges.get(0).low();
  }

  BigInteger high() {
    return ranges.get(ranges.size() - 1).high();
  }

  double weight() {
    return ranges.stream().mapToDouble(Range::weight).sum();
  }

  static List<CaseCluster> of(List<Range> ranges, Limits limits) {
    List<CaseCluster> clusters = new ArrayList<>();
    split(ranges, limits, 0, clusters);
    return clusters;
  }

  /** Cases that are too sparse for one cluster are split at their widest gap. */
  private static void split(List<Range> ranges, Limits limits, int depth, List<CaseCluster> into) {
    if (ranges.size() < 3 || (limits.maskBits() == 0 && !limits.allowsTables())) {
      ranges.forEach(each -> into.add(new CaseCluster(Kind.RANGE, List.of(each))));
      return;
    }
    BigInteger span = ranges.get(ranges.size() - 1).high().subtract(ranges.get(0).low());
    long entries =
        (long) ranges.size()
            * (limits.isForSize() ? ENTRIES_PER_RANGE_FOR_SIZE : ENTRIES_PER_RANGE);
    boolean fillsTable =
        limits.allowsTables()
            && ranges.size() >= LEAST_FOR_TABLE
            && span.compareTo(BigInteger.valueOf(entries)) < 0;
    if (span.compareTo(BigInteger.valueOf(limits.maskBits())) < 0 && masksPay(ranges)) {
      into.add(new CaseCluster(Kind.BITS, ranges));
    } else if (fillsTable) {
      into.add(new CaseCluster(Kind.TABLE, ranges));
    } else {
      int cut = depth < DEEPEST_GAP ? widestGap(ranges) : ranges.size() / 2;
      split(ranges.subList(0, cut), limits, depth + 1, into);
      split(ranges.subList(cut, ranges.size()), limits, depth + 1, into);
    }
  }

  /** A mask costs about two comparisons, and the check of the bounds one more. */
  private static boolean masksPay(List<Range> ranges) {
    long masks = ranges.stream().map(Range::target).distinct().count();
    int comparisons = ranges.stream().mapToInt(each -> each.isSingle() ? 2 : 3).sum() / 2;
    return masks <= MOST_MASKS && comparisons > 2 * masks + 1;
  }

  private static int widestGap(List<Range> ranges) {
    int best = ranges.size() / 2;
    for (int at = 1; at < ranges.size(); at++) {
      best = gapBefore(ranges, at).compareTo(gapBefore(ranges, best)) > 0 ? at : best;
    }
    return best;
  }

  private static BigInteger gapBefore(List<Range> ranges, int at) {
    return ranges.get(at).low().subtract(ranges.get(at - 1).high());
  }
}
