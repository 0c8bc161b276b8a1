package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.FlagTable.Code;
import dev.jtblgen.mc.machine.FlagTable.Comparison;
import dev.jtblgen.mc.select.Condition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that the flags can answer: whether a relation holds between two registers or constants.
 */
record FlagQuery(Condition relation, ValueType type, MachineOperand left, MachineOperand right) {
  /** A number in the canonical form of queries: truncated to the type, and sign-extended. */
  static MachineOperand normal(MachineOperand operand, ValueType type) {
    if (!(operand instanceof MachineOperand.Immediate number)) {
      return operand;
    }
    int unused = Math.max(0, Long.SIZE - type.bits());
    return type.isFloat()
        ? new MachineOperand.FloatImmediate(type, number.value())
        : new MachineOperand.Immediate(number.value() << unused >> unused);
  }

  /** The questions that have the same answer, this one first. */
  List<FlagQuery> forms() {
    List<FlagQuery> forms = new ArrayList<>(List.of(this));
    if (right instanceof MachineOperand.Immediate number && type.bits() <= Long.SIZE) {
      addNeighbours(number.value(), forms);
    }
    for (FlagQuery each : List.copyOf(forms)) {
      forms.add(
          new FlagQuery(
              each.relation.swapped(), type, /* left= */ each.right, /* right= */ each.left));
    }
    return forms;
  }

  /** {@code x < 1} is {@code x <= 0}, and without a sign it is {@code x == 0} too. */
  private void addNeighbours(long bound, List<FlagQuery> forms) {
    if (relation == Condition.SETEQ || relation == Condition.SETNE) {
      return;
    }
    boolean goesUp =
        relation.unsigned() == Condition.SETUGT || relation.unsigned() == Condition.SETULE;
    long least = relation.isSigned() ? -1L << (type.bits() - 1) : 0;
    if (bound != (goesUp ? ~least : least)) {
      forms.add(with(relation.withOtherStrictness(), bound + (goesUp ? 1 : -1)));
    }
    if (forms.contains(with(Condition.SETULE, 0))) {
      forms.add(with(Condition.SETEQ, 0));
    } else if (forms.contains(with(Condition.SETUGT, 0))) {
      forms.add(with(Condition.SETNE, 0));
    }
  }

  private FlagQuery with(Condition other, long bound) {
    return new FlagQuery(other, type, left, normal(new MachineOperand.Immediate(bound), type));
  }

  /** The code that tests a relation. Where NaNs do not matter, either treatment of them serves. */
  static @Nullable Code codeFor(Comparison comparison, Condition relation, ValueType type) {
    Code code = comparison.meanings().get(relation);
    if (code != null || !type.isFloat() || relation == Condition.ofOutcomes(relation.outcomes())) {
      return code;
    }
    code = comparison.meanings().get(Condition.ofOutcomes(relation.outcomes()));
    return code != null
        ? code
        : comparison
            .meanings()
            .get(Condition.ofOutcomes(relation.outcomes() | Condition.SETUO.outcomes()));
  }
}
