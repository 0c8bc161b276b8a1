package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;

/** What the assembler and the linker share about the numbers that a field takes. */
public final class Ranges {
  private Ranges() {}

  static int widthOf(Form.Stored place) {
    return Long.SIZE - Long.numberOfLeadingZeros(place.bits());
  }

  /** A field with no range of its own takes a number of its width, written signed or unsigned. */
  public static ImmediateRange ofUndeclared(Form.Stored place) {
    int width = widthOf(place);
    Style style = place.style();
    return ImmediateRange.of(
        style != null && style.isUnsigned && width < Long.SIZE ? 0 : -1L << (width - 1),
        -1L >>> Math.max(1, Long.SIZE - width),
        Long.lowestOneBit(place.bits()));
  }

  /** In a type of 32 bits, 0xffffffff is a way to write -1. */
  public static long asTaken(ImmediateRange range, int typeBits, long number) {
    int unused = Long.SIZE - typeBits;
    long signed = number << unused >> unused;
    return number << unused >>> unused == number
            && !range.contains(number)
            && range.contains(signed)
        ? signed
        : number;
  }

  static void requireIn(ImmediateRange range, long value, int index) {
    if (!range.contains(value)) {
      throw new OperandMismatch(index, outside(range, value));
    }
  }

  /** The lower bound of a range, rounded up to the range's alignment. */
  public static long lowestMultiple(ImmediateRange range) {
    long step = range.multipleOf();
    return range.least() + Math.floorMod(-(range.least() % step), step);
  }

  /** The upper bound of a range, rounded down to the range's alignment. */
  public static long highestMultiple(ImmediateRange range) {
    return range.most() - Math.floorMod(range.most(), range.multipleOf());
  }

  /** The error message for an operand whose value is not in its range. */
  public static String outside(ImmediateRange range, long value) {
    long step = range.multipleOf();
    if (range.registerList().isPresent()) {
      return "cannot be this list of registers";
    }
    if (ImmediateRange.of(range.least(), range.most(), step).contains(value)) {
      return range.isRelative()
          ? "is " + value + " bytes away, which its field cannot hold"
          : "cannot be " + value + ", which its field cannot hold";
    }
    String limits = "from " + lowestMultiple(range) + " to " + highestMultiple(range);
    if (range.isRelative()) {
      return value % step == 0
          ? "is too far: " + value + " bytes away, but the reach is " + limits
          : "is " + value + " bytes away, which is not a multiple of " + step;
    }
    return "must be "
        + (step == 1 ? "" : "a multiple of " + step + " ")
        + limits
        + ", not "
        + value;
  }
}
