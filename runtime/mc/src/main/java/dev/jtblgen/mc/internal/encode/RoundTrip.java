package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Validates an operand by checking that its bits decode to the same operand. LLVM's descriptions
 * leave ranges to C++ predicates, and this check replaces them all.
 */
final class RoundTrip {
  private RoundTrip() {}

  /** Throws an {@link OperandMismatch} unless {@code bits}, once stored, give the operand back. */
  static void require(Style style, Form.Stored place, long bits, MachineInstruction instruction) {
    List<MachineOperand> decoded = decode(style, place, bits);
    boolean isSame = decoded != null;
    for (int part = 0; decoded != null && part < decoded.size(); part++) {
      isSame &= decoded.get(part).equals(instruction.operand(place.index() + part));
    }
    if (!isSame) {
      throw new OperandMismatch(
          place.index(), reason(style, place, instruction.operand(place.index())));
    }
  }

  private static @Nullable List<MachineOperand> decode(Style style, Form.Stored place, long bits) {
    return style.decode((bits & place.field().stored) | place.preset());
  }

  /** Words the error. The valid range is estimated by decoding the field's extreme values. */
  private static String reason(Style style, Form.Stored place, MachineOperand operand) {
    if (style.parts > 1 || !(operand instanceof MachineOperand.Immediate given)) {
      return "has no encoding";
    }
    long all = place.field().stored;
    long top = Long.highestOneBit(all);
    long one = Long.lowestOneBit(all);
    LongSummaryStatistics values = new LongSummaryStatistics();
    long anyBits = 0;
    for (long bits : new long[] {0, one, all & ~top, top, all}) {
      List<MachineOperand> decoded = decode(style, place, bits);
      if (decoded != null && decoded.get(0) instanceof MachineOperand.Immediate number) {
        values.accept(number.value());
        anyBits |= number.value();
      }
    }
    if (anyBits == 0) {
      return "cannot be " + given.value();
    }
    ImmediateRange range =
        ImmediateRange.of(values.getMin(), values.getMax(), Long.lowestOneBit(anyBits));
    return range.contains(given.value())
        ? "cannot be " + given.value()
        : Ranges.outside(range, given.value());
  }
}
