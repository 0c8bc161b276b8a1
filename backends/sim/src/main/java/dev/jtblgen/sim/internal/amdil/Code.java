package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The micro-operations of a program, and the initial contents of each thread's slots. A slot holds
 * one 32-bit lane of a register, or a constant.
 */
final class Code {
  /** The registers that identify a thread. They have the first slots, in this order. */
  static final List<String> ID_REGISTERS =
      List.of(
          "vTidInGrp",
          "vTidInGrpFlat",
          "vThreadGrpId",
          "vThreadGrpIdFlat",
          "vAbsTid",
          "vAbsTidFlat");

  /** The target of a jump, which may be placed after the jump is decoded. */
  static final class Label {
    int index;
  }

  private final List<MicroOp> steps = new ArrayList<>();
  private final List<Location> locations = new ArrayList<>();
  private final Map<Integer, Integer> constants = new HashMap<>();
  private final Map<Integer, Integer> constantValues = new HashMap<>();
  private final List<Integer> scratch = new ArrayList<>();
  private final Map<String, String> warnings = new LinkedHashMap<>();
  private Location location;
  private int scratchUsed;
  private int slots = 4 * ID_REGISTERS.size();

  Code(Location start) {
    location = start;
  }

  /**
   * Starts a statement. The next micro-operations get its location, and the scratch slots are free
   * again.
   */
  void begin(Statement statement) {
    location = statement.mnemonic().location();
    scratchUsed = 0;
  }

  void emit(MicroOp step) {
    steps.add(step);
    locations.add(location);
  }

  void place(Label label) {
    label.index = steps.size();
  }

  /** Reserves slots that start as garbage, and returns the first. */
  int allocate(int count) {
    slots += count;
    return slots - count;
  }

  int constant(int value) {
    return constants.computeIfAbsent(
        value,
        unused -> {
          constantValues.put(slots, value);
          return allocate(1);
        });
  }

  /** A slot that lasts until the end of the statement. */
  int scratch() {
    if (scratchUsed == scratch.size()) {
      scratch.add(allocate(1));
    }
    return scratch.get(scratchUsed++);
  }

  /** Adds a warning, unless the same one was given before. */
  void warn(Location place, String message) {
    warnings.computeIfAbsent(message, unused -> place.render("warning", message));
  }

  /** Warns of an instruction whose meaning the published documents on IL leave open. */
  void warnUnconfirmed(Statement statement) {
    Token mnemonic = statement.mnemonic();
    warn(mnemonic.location(), "what '" + mnemonic.text() + "' does on a device is unconfirmed");
  }

  List<String> warnings() {
    return List.copyOf(warnings.values());
  }

  MicroOp[] steps() {
    return steps.toArray(new MicroOp[0]);
  }

  List<Location> locations() {
    return locations;
  }

  int[] initialSlots() {
    int[] initial = new int[slots];
    Arrays.setAll(initial, Garbage::word);
    constantValues.forEach((slot, value) -> initial[slot] = value);
    return initial;
  }
}
