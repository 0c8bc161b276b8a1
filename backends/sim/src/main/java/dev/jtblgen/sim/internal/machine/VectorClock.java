package dev.jtblgen.sim.internal.machine;

import java.util.Arrays;

/**
 * For each agent, the latest of its times that happens before some point. An immutable trie, so
 * that the threads that have passed a barrier share one, and a join skips what two clocks share.
 */
public final class VectorClock {
  static final int WIDTH = 32;
  private static final int BITS = 5;
  private static final int[] NO_TIMES = new int[WIDTH];
  private static final VectorClock[] NO_CHILDREN = {};

  /** It also stands for an empty subtree of any height. */
  public static final VectorClock EMPTY = new VectorClock(0, NO_TIMES, NO_CHILDREN);

  private final int shift;
  private final int[] times;
  private final VectorClock[] children;

  private VectorClock(int shift, int[] times, VectorClock[] children) {
    this.shift = shift;
    this.times = times;
    this.children = children;
  }

  /**
   * A clock for one aligned run of {@link #WIDTH} agents.
   *
   * @param member any agent of the run
   * @param agents how many the launch has, which decides the height
   */
  static VectorClock of(int member, int[] times, int agents) {
    VectorClock node = new VectorClock(0, times, NO_CHILDREN);
    for (int shift = BITS; (long) (agents - 1) >>> shift != 0; shift += BITS) {
      VectorClock[] children = new VectorClock[WIDTH];
      Arrays.fill(children, EMPTY);
      children[(member >>> shift) % WIDTH] = node;
      node = new VectorClock(shift, NO_TIMES, children);
    }
    return node;
  }

  int get(int agent) {
    VectorClock node = this;
    while (node.shift > 0) {
      node = node.children[(agent >>> node.shift) % WIDTH];
    }
    return node.times[agent % WIDTH];
  }

  /**
   * The later time for each agent. If one clock includes the other, that clock itself is returned.
   */
  public VectorClock join(VectorClock other) {
    if (other == this || other == EMPTY) {
      return this;
    }
    if (this == EMPTY) {
      return other;
    }
    boolean isThis = true;
    boolean isOther = true;
    if (shift == 0) {
      int[] later = new int[WIDTH];
      for (int i = 0; i < WIDTH; i++) {
        later[i] = Math.max(times[i], other.times[i]);
        isThis &= later[i] == times[i];
        isOther &= later[i] == other.times[i];
      }
      return isOther ? other : isThis ? this : new VectorClock(0, later, NO_CHILDREN);
    }
    VectorClock[] joined = new VectorClock[WIDTH];
    for (int i = 0; i < WIDTH; i++) {
      joined[i] = children[i].join(other.children[i]);
      isThis &= joined[i] == children[i];
      isOther &= joined[i] == other.children[i];
    }
    return isOther ? other : isThis ? this : new VectorClock(shift, NO_TIMES, joined);
  }
}
