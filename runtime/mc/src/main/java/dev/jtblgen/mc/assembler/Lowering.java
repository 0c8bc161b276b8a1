package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the operands of a form, replaces it by its steps, and encodes what is left. */
final class Lowering {
  /**
   * An operand with its value.
   *
   * @param shown a register, or the text of an expression that has a symbol; null for a number
   * @param source which operand of the outermost form it came from, or -1
   */
  record Actual(@Nullable MachineOperand shown, Value value, int source) {
    static Actual of(MachineOperand operand, int source) {
      return operand instanceof MachineOperand.Immediate number
          ? new Actual(null, Value.of(number.value()), source)
          : new Actual(operand, Value.UNKNOWN, source);
    }

    Actual with(Value other) {
      return new Actual(shown, other, source);
    }

    MachineOperand toShow() {
      return shown == null ? new MachineOperand.Immediate(value.number()) : shown;
    }

    MachineOperand toEncode() {
      return value.isKnown() ? new MachineOperand.Immediate(value.number()) : toShow();
    }
  }

  private final AssemblyTable table;
  private final Encoder encoder;

  Lowering(AssemblyTable table) {
    this.table = table;
    this.encoder = new Encoder(table);
  }

  /** The code of a form at {@code address}. A {@link Misfit} names one of {@code given}. */
  List<Program.Code> lower(Form form, List<Actual> given, long address) {
    List<Actual> actuals = new ArrayList<>(given);
    List<Program.Code> code;
    try {
      for (int index = 0; index < actuals.size(); index++) {
        actuals.set(index, checked(form, index, given, address));
      }
      code = form.steps.isEmpty() ? List.of(encode(form, actuals)) : null;
    } catch (Misfit misfit) {
      throw misfit.operand < 0
          ? misfit
          : new Misfit(given.get(misfit.operand).source(), misfit.reason);
    }
    code = code == null ? expand(form, actuals, address) : code;
    if (!form.missing.isEmpty()) {
      throw new Misfit(-1, "needs " + form.missing);
    }
    return code;
  }

  private Actual checked(Form form, int index, List<Actual> all, long address) {
    Actual actual = all.get(index);
    OperandDescriptor operand = form.operands.get(index);
    if (operand.tiedTo().isPresent()
        && !all.get(operand.tiedTo().getAsInt()).toEncode().equals(actual.toEncode())) {
      throw new Misfit(index, "must be the same register as the result");
    }
    if (actual.shown() instanceof MachineOperand.PhysicalRegister physical) {
      RegisterClass registerClass = form.classOf(index);
      if (registerClass != null) {
        encoder.requireIn(registerClass, physical.register(), index);
      } else if (operand.type() instanceof OperandType.Immediate) {
        throw new Misfit(index, "must be a number, not a register");
      }
      return actual;
    }
    if (operand.type() instanceof OperandType.InRegister) {
      throw new Misfit(index, "must be a register");
    }
    ImmediateRange range = form.rangeOf(index);
    if (range == null || !actual.value().isKnown()) {
      return actual;
    }
    long number = actual.value().number();
    if (range.isRelative()) {
      long origin = address + range.origin();
      long distance = actual.value().addresses() == 0 ? number : number - origin;
      if (form.steps.isEmpty() || isRelocated(form, index)) {
        Encoder.requireIn(range, distance, index);
      }
      // A step has an origin of its own, so it is given the address.
      return actual.with(
          form.steps.isEmpty() ? Value.of(distance) : Value.address(origin + distance));
    }
    // In a type of 32 bits, 0xffffffff is a way to write -1.
    int unused = Long.SIZE - ((OperandType.Immediate) operand.type()).type().bits();
    long signed = number << unused >> unused;
    if (number << unused >>> unused == number
        && !range.contains(number)
        && range.contains(signed)) {
      return actual.with(Value.of(signed));
    }
    Encoder.requireIn(range, number, index);
    return actual;
  }

  private static boolean isRelocated(Form form, int index) {
    return form.steps.stream()
        .flatMap(step -> step.sources().stream())
        .anyMatch(source -> source instanceof Step.Relocated part && part.index() == index);
  }

  private Program.Code encode(Form form, List<Actual> actuals) {
    if (!form.hasBits()) {
      throw new Misfit(
          -1, "has no encoding: the description gives " + form.name() + " no Inst bits");
    }
    long[] unknown = new long[form.layout().fixed.length];
    Opcode opcode = form.descriptor.opcode();
    MachineInstruction exact =
        new MachineInstruction(opcode, actuals.stream().map(Actual::toEncode).toList());
    byte[] bytes = encoder.encode(form, exact, unknown);
    return new Program.Code(shown(form, actuals), bytes, form.layout().toBytes(unknown));
  }

  private static MachineInstruction shown(Form form, List<Actual> actuals) {
    return new MachineInstruction(
        form.descriptor.opcode(), actuals.stream().map(Actual::toShow).toList());
  }

  private List<Program.Code> expand(Form form, List<Actual> actuals, long start) {
    List<Program.Code> code = new ArrayList<>();
    long address = start;
    for (Step step : form.steps) {
      Form next = table.formOf(step.opcode());
      code.addAll(
          lower(
              next,
              step.sources().stream().map(it -> actual(it, actuals, start)).toList(),
              address));
      address += next.descriptor.size();
    }
    // The parts of a symbol mean something only together, so they are shown as they were written.
    boolean isShownWhole =
        !form.isAlias
            && !form.descriptor.isReplacedBeforePrinting()
            && actuals.stream().anyMatch(it -> it.shown() instanceof MachineOperand.Symbol);
    return isShownWhole ? List.of(Program.Code.join(shown(form, actuals), code)) : code;
  }

  private static Actual actual(Step.Source source, List<Actual> actuals, long start) {
    if (source instanceof Step.Copied copied) {
      return actuals.get(copied.index());
    }
    if (source instanceof Step.Relocated part) {
      Actual whole = actuals.get(part.index());
      MachineOperand text = whole.shown();
      return new Actual(
          text == null ? null : part.relocation().of(text),
          whole.value().part(part.relocation(), start),
          whole.source());
    }
    return Actual.of(((Step.Fixed) source).operand(), -1);
  }
}
