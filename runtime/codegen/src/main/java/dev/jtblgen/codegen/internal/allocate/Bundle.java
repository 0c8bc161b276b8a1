package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.machine.RegisterFile;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Live ranges that are placed together, each in its own lanes of one register, so that the copies
 * between them vanish. A bundle can be taken apart again.
 */
final class Bundle {
  private static final int[][] NOT_QUEUED = {};

  /** The class of its widest member. */
  final RegisterClass frame;

  final List<LiveRange> members = new ArrayList<>(1);
  final Interval[] lanes;

  /** The registers of the frame that suit every member. Replaced, never changed. */
  BitSet allowed;

  @Nullable Register assigned;

  /**
   * The spill weight: the cost of spilling the bundle, for each slot in which it would hold a
   * register.
   */
  double weight;

  int evictions;

  /** For each lane, its {@link Interval#bounds}. Set when it is queued. */
  int[][] bounds = NOT_QUEUED;

  private Bundle(LiveRange first) {
    frame = first.register.registerClass();
    allowed = first.allowed;
    members.add(first);
    lanes = new Interval[first.lanes.length];
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = first.lanes[lane].interval;
    }
  }

  /** Puts a range into a bundle of its own. */
  static Bundle around(LiveRange range) {
    Bundle bundle = new Bundle(range);
    range.bundle = bundle;
    range.firstLane = 0;
    return bundle;
  }

  /** Joins the bundles on the two sides of a copy, if no lane would have to hold two values. */
  static void join(NumberedInstruction copy, RegisterFile file) {
    VirtualOperand to = copy.mentions.get(0);
    VirtualOperand from = copy.mentions.get(1);
    Bundle first = to.range.bundle();
    Bundle second = from.range.bundle();
    if (first.equals(second)) {
      return;
    }
    int wider = Integer.compare(first.lanes.length, second.lanes.length);
    if (wider > 0 || (wider == 0 && first.size() >= second.size())) {
      first.absorb(second, to.firstLane() - from.firstLane(), file);
    } else {
      second.absorb(first, from.firstLane() - to.firstLane(), file);
    }
  }

  /** How many members and segments it has. */
  int size() {
    int size = members.size();
    for (Interval lane : lanes) {
      size += lane.segmentCount();
    }
    return size;
  }

  private void absorb(Bundle other, int shift, RegisterFile file) {
    if (shift < 0 || shift + other.lanes.length > lanes.length) {
      return;
    }
    for (int lane = 0; lane < other.lanes.length; lane++) {
      if (lanes[shift + lane].conflictsWith(other.lanes[lane])) {
        return;
      }
    }
    if (!allowed.equals(other.allowed) || lanes.length != other.lanes.length) {
      BitSet common = suiting(other, shift, file);
      if (common.isEmpty()) {
        return;
      }
      allowed = common;
    }
    if (members.size() == 1) {
      // The intervals are copied, so that the member keeps its own in case the bundle is taken
      // apart.
      for (int lane = 0; lane < lanes.length; lane++) {
        lanes[lane] = copyOf(lanes[lane]);
      }
    }
    for (int lane = 0; lane < other.lanes.length; lane++) {
      lanes[shift + lane].addAll(other.lanes[lane]);
    }
    for (LiveRange member : other.members) {
      member.bundle = this;
      member.firstLane += shift;
      members.add(member);
    }
  }

  private BitSet suiting(Bundle other, int shift, RegisterFile file) {
    BitSet common = new BitSet();
    for (int each = allowed.nextSetBit(0); each >= 0; each = allowed.nextSetBit(each + 1)) {
      Register part = file.slice(file.register(each), lanes.length, shift, other.lanes.length);
      if (part != null && other.allowed.get(file.number(part))) {
        common.set(each);
      }
    }
    return common;
  }

  private static Interval copyOf(Interval interval) {
    Interval copy = new Interval();
    copy.addAll(interval);
    return copy;
  }

  /** The register that holds some of its lanes, now that it has been placed. */
  Register registerOf(int first, int count, RegisterFile file) {
    return requireNonNull(file.slice(requireNonNull(assigned), lanes.length, first, count));
  }
}
