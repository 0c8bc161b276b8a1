package dev.jtblgen.sim.internal.amdil;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A source operand. Asking for a lane with modifiers emits the step that applies them. */
final class SourceOperand {
  /** What {@code _neg} means to an instruction. */
  enum Kind {
    INTEGER,
    FLOAT,
    /** The published documents on IL do not say. */
    UNKNOWN
  }

  private final Token word;
  private final Code code;
  private final int[] slots;
  private final boolean absolute;
  private final String negatedLanes;

  /** The slots are those of the four lanes after the swizzle. */
  SourceOperand(Token word, Code code, int[] slots, boolean absolute, String negatedLanes) {
    this.word = word;
    this.code = code;
    this.slots = slots;
    this.absolute = absolute;
    this.negatedLanes = negatedLanes;
  }

  int lane(int lane, Kind kind) {
    int a = slots[lane];
    boolean negated = negatedLanes.indexOf("xyzw".charAt(lane)) >= 0;
    if (!absolute && !negated) {
      return a;
    }
    if (negated && kind == Kind.UNKNOWN) {
      throw word.error("what _neg does to this operand is unconfirmed");
    }
    int kept = absolute ? Integer.MAX_VALUE : -1;
    int flipped = negated ? Integer.MIN_VALUE : 0;
    int d = code.scratch();
    code.emit(
        negated && kind == Kind.INTEGER
            ? (thread, r) -> r[d] = -(r[a] & kept)
            : (thread, r) -> r[d] = (r[a] & kept) ^ flipped);
    return d;
  }

  /** The slots of the first lanes. */
  int[] lanes(int count, Kind kind) {
    return IntStream.range(0, count).map(lane -> lane(lane, kind)).toArray();
  }

  /** The first lane, as an address, a count or a condition. */
  int first() {
    return lane(0, Kind.INTEGER);
  }

  /**
   * The lane that a scalar instruction reads. Which lane a device reads is unconfirmed, so all four
   * must be the same.
   */
  int replicated() {
    if (Arrays.stream(slots).distinct().count() != 1
        || !(negatedLanes.isEmpty() || negatedLanes.equals("xyzw"))) {
      throw word.error(
          "which lane this instruction reads is unconfirmed; use a one-letter swizzle");
    }
    return lane(3, Kind.FLOAT);
  }
}
