package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.asm.AsmStream;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import java.util.List;

/**
 * Refuses an immediate operand that has a {@code PrintMethod} and no {@code ParserMethod}, if the
 * method prints a different number. Parsed as a plain number, the text would not mean what it means
 * in a listing.
 */
final class PrinterCheck {
  private PrinterCheck() {}

  static void check(Unit unit, Form form, List<Candidate.Argument> arguments) {
    for (Form.Piece piece : form.pieces()) {
      if (piece instanceof Form.Slot slot && slot.style() != null) {
        check(unit, form, slot, arguments);
      }
    }
  }

  private static void check(Unit unit, Form form, Form.Slot slot, List<Candidate.Argument> all) {
    Style style = slot.style();
    Candidate.Argument argument = all.get(slot.index());
    if (style == null
        || style.printing == null
        || style.parsing != null
        || !style.spellings.isEmpty()
        || !(argument.operand() instanceof MachineOperand.Immediate read)
        || all.stream().anyMatch(it -> it.expression() != null)) {
      return;
    }
    List<MachineOperand> operands = all.stream().map(Candidate.Argument::operand).toList();
    int place = slot.index();
    if (form.isAlias) {
      List<Step.Source> sources = form.steps.get(0).sources();
      place = sources.indexOf(new Step.Copied(place));
      operands = sources.stream().map(it -> operandOf(it, all)).toList();
    }
    AsmStream out = new AsmStream(unit.table.registers, true);
    style.printing.print(
        new MachineInstruction(form.descriptor.opcode(), operands), place, slot.modifier(), out);
    String printed = out.toString().strip();
    if (printed.matches("-?(0|[1-9]\\d{0,17}|0x\\p{XDigit}{1,15})")
        && ExpressionParser.find(unit, new Cursor(printed, 0, printed.length()))
            instanceof Expression.Constant shown
        && !areSameBits(shown.value(), read.value())) {
      throw new SourceError(
          argument.start(),
          argument.end(),
          "the operand's PrintMethod prints %s as %s, so the operand needs a ParserMethod"
              .formatted(read.value(), printed));
    }
  }

  private static MachineOperand operandOf(Step.Source source, List<Candidate.Argument> all) {
    return source instanceof Step.Copied copied
        ? all.get(copied.index()).operand()
        : ((Step.Fixed) source).operand();
  }

  /** A printer may show the bits of a negative number as unsigned, or the reverse. */
  private static boolean areSameBits(long first, long second) {
    long least = Math.min(first, second);
    long difference = Math.max(first, second) - least;
    return difference == 0
        || (least < 0 && Long.bitCount(difference) == 1 && -least <= difference / 2);
  }
}
