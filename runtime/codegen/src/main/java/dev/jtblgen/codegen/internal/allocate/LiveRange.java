package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
  final Lane[] lanes;
  final List<VirtualOperand> mentions;

  /** The whole of which this is a piece, or itself. */
  final LiveRange origin;

  /** For a piece, the slots at which it is reloaded from its spill slot, and stored there. */
  final List<Integer> reloads;

  final List<Integer> stores;

  /**
   * For a piece, the slots at which it is copied from the register of another, and that register.
   */
  final Map<Integer, Register> copies;

  /** The registers of its class that have every part that is named. Replaced, never changed. */
  BitSet allowed;

  /** The only instruction that writes it, if that can be rematerialized in place of a reload. */
  @Nullable NumberedInstruction constant;

  /** Null once it has been split. */
  @Nullable Bundle bundle;

  /** The register of the piece that was assigned last, which the next piece prefers. */
  @Nullable Register lastRegister;

  /** Where its lanes start among those of its bundle. */
  int firstLane;

  LiveRange(MachineOperand.VirtualRegister register, BitSet allowed, Lane[] lanes) {
    this.lanes = lanes;
    this.mentions = new ArrayList<>(4);
    this.reloads = List.of();
    this.stores = List.of();
    this.copies = Map.of();
    this.register = register;
    this.allowed = allowed;
    this.extent = Extent.WHOLE;
    this.origin = this;
  }

  LiveRange(LiveRange origin, Extent extent, List<VirtualOperand> served) {
    this.register = origin.register;
    this.allowed = origin.allowed;
    this.constant = origin.constant;
    this.extent = extent;
    this.origin = origin;
    this.lanes = new Lane[origin.lanes.length];
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = new Lane(origin.lanes[lane].number);
    }
    this.mentions = new ArrayList<>(served);
    this.reloads = new ArrayList<>(1);
    this.stores = new ArrayList<>(1);
    this.copies = new TreeMap<>();
  }

  Bundle bundle() {
    return requireNonNull(bundle);
  }

  /** The pieces into which it has been split, in the order of the code. */
  List<LiveRange> pieces() {
    Set<LiveRange> pieces = new LinkedHashSet<>();
    for (VirtualOperand each : mentions) {
      if (each.range.bundle != null) {
        pieces.add(each.range);
      }
    }
    return new ArrayList<>(pieces);
  }

  boolean isLiveAt(int slot) {
    for (Lane lane : lanes) {
      if (lane.interval.valueAt(slot) != Interval.DEAD) {
        return true;
      }
    }
    return false;
  }

  /** The step that writes it, if exactly one operand does. */
  @Nullable NumberedInstruction onlyWriter() {
    NumberedInstruction writer = null;
    for (VirtualOperand mention : mentions) {
      if (mention.isWrite()) {
        if (writer != null) {
          return null;
        }
        writer = mention.step;
      }
    }
    return writer;
  }
}
