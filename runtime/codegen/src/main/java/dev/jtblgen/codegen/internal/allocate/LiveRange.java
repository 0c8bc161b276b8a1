package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A virtual register, or a piece of one that has been split. */
final class LiveRange {
  /** How much of the original it covers. Splitting only ever moves down this list. */
  enum Extent {
    WHOLE,
    LOOP,
    /** Some steps of one block. */
    RUN,
    STEP
  }

  final MachineOperand.VirtualRegister register;
  final Extent extent;
  final List<Lane> lanes = new ArrayList<>();
  final List<Mention> mentions = new ArrayList<>();

  /** The whole of which this is a piece, or itself. */
  final LiveRange origin;

  /** For a piece, the slots at which it is fetched from the home of its origin, and put back. */
  final List<Integer> reloads = new ArrayList<>();

  final List<Integer> stores = new ArrayList<>();

  /** The registers of its class that have every part that is named. Replaced, never changed. */
  BitSet allowed;

  /** The one step that writes it, if that can stand in for a reload. */
  @Nullable Step constant;

  /** Null once it has been split. */
  @Nullable Bundle bundle;

  /** Where its lanes start among those of its bundle. */
  int firstLane;

  LiveRange(MachineOperand.VirtualRegister register, BitSet allowed) {
    this.register = register;
    this.allowed = allowed;
    this.extent = Extent.WHOLE;
    this.origin = this;
  }

  LiveRange(LiveRange origin, Extent extent, List<Mention> served) {
    this.register = origin.register;
    this.allowed = origin.allowed;
    this.constant = origin.constant;
    this.extent = extent;
    this.origin = origin;
    origin.lanes.forEach(lane -> lanes.add(new Lane(lane.number)));
    mentions.addAll(served);
  }

  Bundle bundle() {
    return requireNonNull(bundle);
  }

  boolean isLiveAt(int slot) {
    for (Lane lane : lanes) {
      if (lane.interval.at(slot) != null) {
        return true;
      }
    }
    return false;
  }
}
