package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds how a calling convention lays out variable arguments, by running it on sample arguments.
 */
public final class VariadicSlots {
  private static final int MOST_ALIGNMENT = 64;

  /** Bounds the probing of a convention that never runs out of registers. */
  private static final int MOST_WORDS = 1 << 10;

  private VariadicSlots() {}

  /** The most bytes to which a wide number is aligned, both on the stack and in registers. */
  public static long mostAlignment(
      MachineDescription machine, CallingConvention convention, RegisterInfo registers) {
    long most = machine.pointer().bytes();
    while (most < Math.min(MOST_ALIGNMENT, machine.stackAlignment())
        && aligns(machine.pointer(), 2 * most, convention, new CallState(registers))
        && alignsInRegisters(machine.pointer(), 2 * most, convention, registers)) {
      most *= 2;
    }
    return most;
  }

  /** Whether the convention skips a misaligned stack slot for the first word of a wide number. */
  private static boolean aligns(
      ValueType type, long alignment, CallingConvention convention, CallState call) {
    for (int count = 0; count < MOST_WORDS && call.stackSize() % alignment == 0; count++) {
      call.place(word(type), convention);
    }
    return call.place(firstWord(type, alignment), convention).orElse(null)
            instanceof Location.OnStack slot
        && slot.offset() % alignment == 0;
  }

  /** The same for the registers, which the callee stores just below the stack's arguments. */
  private static boolean alignsInRegisters(
      ValueType type, long alignment, CallingConvention convention, RegisterInfo registers) {
    // Registers are compared, since linking the equals of a Location record would slow every start.
    List<Register> row = new ArrayList<>();
    CallState plain = new CallState(registers);
    while (row.size() < MOST_WORDS
        && plain.place(word(type), convention).orElse(null) instanceof Location.InRegister place) {
      row.add(place.register());
    }
    for (int taken = 1; taken < row.size(); taken++) {
      CallState call = new CallState(registers);
      for (int count = 0; count < taken; count++) {
        call.place(word(type), convention);
      }
      int index =
          call.place(firstWord(type, alignment), convention).orElse(null)
                  instanceof Location.InRegister place
              ? row.indexOf(place.register())
              : -1;
      if (index >= 0 && (long) (row.size() - index) * type.bytes() % alignment != 0) {
        return false;
      }
    }
    return true;
  }

  private static Argument word(ValueType type) {
    return new Argument(
        type, type.bytes(), type.bytes(), Set.of(Attribute.VARIADIC, Attribute.IN_VARIADIC_CALL));
  }

  private static Argument firstWord(ValueType type, long alignment) {
    return new Argument(
        type,
        type.bytes(),
        alignment,
        Set.of(Attribute.VARIADIC, Attribute.IN_VARIADIC_CALL, Attribute.SPLIT));
  }
}
