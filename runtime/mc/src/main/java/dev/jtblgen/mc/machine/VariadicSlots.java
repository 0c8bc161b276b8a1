package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Argument;
import dev.jtblgen.mc.call.Argument.Attribute;
import dev.jtblgen.mc.call.CallState;
import dev.jtblgen.mc.call.CallingConvention;
import dev.jtblgen.mc.call.Location;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.Set;

/** Finds how a convention lays out variable arguments, by placing some. */
public final class VariadicSlots {
  private static final int MOST_ALIGNMENT = 64;

  /** Bounds the probing of a convention that never runs out of registers. */
  private static final int MOST_WORDS = 1 << 10;

  private VariadicSlots() {}

  /** The most bytes to which a wide number is aligned on the stack. */
  public static long mostAlignment(
      MachineDescription machine, CallingConvention convention, RegisterInfo registers) {
    long most = machine.pointer().bytes();
    while (most < Math.min(MOST_ALIGNMENT, machine.stackAlignment())
        && aligns(machine.pointer(), 2 * most, convention, new CallState(registers))) {
      most *= 2;
    }
    return most;
  }

  /** Whether the first word of a wide number skips a slot of the stack that is not aligned. */
  private static boolean aligns(
      ValueType type, long alignment, CallingConvention convention, CallState call) {
    Argument word = new Argument(type, type.bytes(), type.bytes(), Set.of(Attribute.VARIADIC));
    for (int count = 0; count < MOST_WORDS && call.stackSize() % alignment == 0; count++) {
      call.place(word, convention);
    }
    Argument first =
        new Argument(type, type.bytes(), alignment, Set.of(Attribute.VARIADIC, Attribute.SPLIT));
    return call.place(first, convention).orElse(null) instanceof Location.OnStack slot
        && slot.offset() % alignment == 0;
  }
}
