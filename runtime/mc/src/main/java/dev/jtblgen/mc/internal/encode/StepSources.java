package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.internal.table.Form;
import java.util.List;
import java.util.function.Predicate;

/** Computes the operands of steps from the operands of their pseudo-instruction or alias. */
final class StepSources {
  private StepSources() {}

  /** Whether any step applies a relocation that passes a test. */
  static boolean hasPart(Form form, Predicate<Relocation> test) {
    return form.steps.stream()
        .flatMap(step -> step.sources().stream())
        .anyMatch(source -> hasPart(source, test));
  }

  private static boolean hasPart(Step.Source source, Predicate<Relocation> test) {
    if (source instanceof Step.Applied part) {
      return test.test(part.relocation()) || hasPart(part.whole(), test);
    }
    return source instanceof Step.Sum sum && hasPart(sum.whole(), test);
  }

  /**
   * Whether any step applies a relocation to an operand. No field then checks the operand's full
   * value.
   */
  static boolean takesPartOf(Form form, int operand) {
    return form.steps.stream()
        .flatMap(step -> step.sources().stream())
        .anyMatch(source -> hasPart(source, any -> true) && operandOf(source) == operand);
  }

  private static int operandOf(Step.Source source) {
    if (source instanceof Step.Applied part) {
      return operandOf(part.whole());
    } else if (source instanceof Step.Sum sum) {
      return operandOf(sum.whole());
    }
    return source instanceof Step.Copied copied ? copied.index() : -1;
  }

  /** The operand of a step, in a pseudo-instruction at {@code start}. */
  static ResolvedOperand actual(Step.Source source, List<ResolvedOperand> actuals, long start) {
    if (source instanceof Step.Copied copied) {
      return actuals.get(copied.index());
    }

    if (source instanceof Step.SubRegister part) {
      ResolvedOperand whole = actual(part.whole(), actuals, start);
      return ResolvedOperand.of(part.of(whole.toShow()), whole.source());
    }
    if (source instanceof Step.Sum sum) {
      ResolvedOperand whole = actual(sum.whole(), actuals, start);
      MachineOperand text = whole.shown();
      return new ResolvedOperand(
          text == null ? null : sum.of(text), whole.value().plus(sum.addend()), whole.source());
    }
    if (source instanceof Step.Applied part) {
      ResolvedOperand whole = actual(part.whole(), actuals, start);
      MachineOperand text = whole.shown();
      return new ResolvedOperand(
          text == null ? null : part.relocation().of(text),
          whole.value().part(part.relocation(), start),
          whole.source());
    }
    return ResolvedOperand.of(((Step.Fixed) source).operand(), -1);
  }
}
