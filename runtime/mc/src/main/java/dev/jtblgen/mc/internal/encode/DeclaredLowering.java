package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Table;
import java.util.List;

/** Lowers by the ranges and the steps that a description declares. */
final class DeclaredLowering extends Lowering {
  DeclaredLowering(Table table) {
    super(table);
  }

  @Override
  void admitRegisterAsNumber(int index) {
    throw new Misfit(index, "must be a number, not a register");
  }

  @Override
  Actual number(Form form, int index, Actual actual, long address) {
    ImmediateRange range = form.rangeOf(index);
    if (range == null || !actual.value().isKnown()) {
      return actual;
    }
    long number = actual.value().number();
    if (range.isRelative()) {
      long origin = address + range.origin();
      long distance = actual.value().addresses() == 0 ? number : number - origin;
      if (form.steps.isEmpty() || isRelocated(form, index)) {
        FieldWriter.requireIn(range, distance, index);
      }
      // A step has an origin of its own, so it is given the address.
      return actual.with(
          form.steps.isEmpty() ? Value.of(distance) : Value.address(origin + distance));
    }
    // In a type of 32 bits, 0xffffffff is a way to write -1.
    int unused =
        Long.SIZE - ((OperandType.Immediate) form.operands.get(index).type()).type().bits();
    long signed = number << unused >> unused;
    if (number << unused >>> unused == number
        && !range.contains(number)
        && range.contains(signed)) {
      return actual.with(Value.of(signed));
    }
    FieldWriter.requireIn(range, number, index);
    return actual;
  }

  private static boolean isRelocated(Form form, int index) {
    return form.steps.stream()
        .flatMap(step -> step.sources().stream())
        .anyMatch(source -> source instanceof Step.Relocated part && part.index() == index);
  }

  @Override
  List<Encoding> encode(Form form, List<Actual> actuals, long address, boolean mayCompress) {
    if (!form.steps.isEmpty()) {
      return List.of();
    }
    if (!form.hasBits()) {
      throw new Misfit(
          -1, "has no encoding: the description gives " + form.name() + " no Inst bits");
    }
    return List.of(bitsOf(form, exact(form, actuals), actuals));
  }
}
