package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.MissingHookException;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Rules;
import dev.jtblgen.mc.internal.table.StepMatcher;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the operands of a form, replaces it by its steps, and encodes what is left. Thread-safe.
 */
public abstract sealed class Lowering permits DeclaredLowering, HookedLowering {
  final Table table;
  final FieldWriter fields;

  Lowering(Table table) {
    this.table = table;
    this.fields = new FieldWriter(table);
  }

  public static Lowering of(Table table) {
    return table.rules instanceof Rules.Hooked rules
        ? new HookedLowering(table, rules.hooks())
        : new DeclaredLowering(table);
  }

  /** Throws a {@link Misfit} if a register may not stand where a number is declared. */
  abstract void admitRegisterAsNumber(int index);

  /** A number or a label, as the operand at {@code index} holds it. */
  abstract Actual number(Form form, int index, Actual actual, long address);

  /** The code of a form whose operands are checked; none if its steps are to make it. */
  abstract List<Encoding> encode(
      Form form, List<Actual> actuals, long address, boolean mayCompress);

  /** The code of a form at {@code address}. A {@link Misfit} names one of {@code given}. */
  public List<Encoding> lower(Form form, List<Actual> given, long address, boolean mayCompress) {
    List<Actual> actuals = new ArrayList<>(given.size());
    List<Encoding> code;
    try {
      for (int index = 0; index < given.size(); index++) {
        actuals.add(checked(form, index, given, address));
      }
      code = encode(form, actuals, address, mayCompress);
    } catch (Misfit misfit) {
      throw misfit.operand < 0
          ? misfit
          : new Misfit(given.get(misfit.operand).source(), misfit.reason);
    } catch (MissingHookException absent) {
      throw new Misfit(-1, "cannot be encoded: " + absent.getMessage());
    }
    code = code.isEmpty() ? expand(form, actuals, address, mayCompress) : code;
    if (!form.missing.isEmpty()) {
      throw new Misfit(-1, "needs " + form.missing);
    }
    return code;
  }

  private Actual checked(Form form, int index, List<Actual> all, long address) {
    Actual actual = all.get(index);
    OperandDescriptor operand = form.operands.get(index);
    if (operand.tiedTo().isPresent()
        && !StepMatcher.isSame(
            all.get(operand.tiedTo().getAsInt()).toEncode(), actual.toEncode())) {
      throw new Misfit(index, "must be the same register as the result");
    }
    if (actual.shown() instanceof MachineOperand.PhysicalRegister physical) {
      RegisterClass registerClass = form.classOf(index);
      if (registerClass != null) {
        fields.requireIn(registerClass, physical.register(), index);
      } else if (operand.type() instanceof OperandType.Immediate) {
        admitRegisterAsNumber(index);
      }
      return actual;
    }
    if (actual.shown() instanceof MachineOperand.NoRegister) {
      return actual;
    }
    if (operand.type() instanceof OperandType.InRegister) {
      throw new Misfit(index, "must be a register");
    }
    return number(form, index, actual, address);
  }

  /** The instruction with a number for each symbol whose value is known. */
  static MachineInstruction exact(Form form, List<Actual> actuals) {
    MachineOperand[] operands = new MachineOperand[actuals.size()];
    for (int index = 0; index < operands.length; index++) {
      operands[index] = actuals.get(index).toEncode();
    }
    return MachineInstruction.of(form.descriptor.opcode(), operands);
  }

  static boolean isSymbolic(List<Actual> actuals) {
    for (int index = 0; index < actuals.size(); index++) {
      if (actuals.get(index).shown() instanceof MachineOperand.Symbolic) {
        return true;
      }
    }
    return false;
  }

  Encoding bitsOf(Form form, MachineInstruction exact, List<Actual> actuals) {
    long[] unknown = new long[form.layout().fixed.length];
    byte[] bytes = fields.write(form, exact, unknown);
    return isSymbolic(actuals)
        ? new Encoding(shown(form, actuals), bytes, form.layout().toBytes(unknown))
        : new Encoding(exact, bytes, Encoding.ALL_KNOWN);
  }

  static MachineInstruction shown(Form form, List<Actual> actuals) {
    return new MachineInstruction(
        form.descriptor.opcode(), actuals.stream().map(Actual::toShow).toList());
  }

  private List<Encoding> expand(Form form, List<Actual> actuals, long start, boolean mayCompress) {
    List<Encoding> code = new ArrayList<>(form.steps.size());
    long address = start;
    for (Step step : form.steps) {
      Form next = table.formOf(step.opcode());
      List<Actual> operands = new ArrayList<>(step.sources().size());
      for (Step.Source source : step.sources()) {
        operands.add(actual(source, actuals, start));
      }
      code.addAll(lower(next, operands, address, mayCompress));
      address += next.descriptor.size();
    }
    // The parts of a symbol mean something only together, so they are shown as they were written.
    boolean isShownWhole =
        !form.isAlias && !form.descriptor.isReplacedBeforePrinting() && isSymbolic(actuals);
    return isShownWhole ? List.of(Encoding.join(shown(form, actuals), code)) : code;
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
