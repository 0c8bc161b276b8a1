package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A form whose syntax a statement has. Whether its operands fit may depend on labels.
 *
 * @param arguments one for each flat operand
 * @param missing what the subtarget lacks for it, or empty
 */
record Candidate(Form form, List<Argument> arguments, String missing) {
  /** The shortest first; of one size, an instruction, then an alias, and then steps. */
  static final Comparator<Candidate> FIRST_TO_TRY =
      Comparator.<Candidate, Boolean>comparing(it -> !it.isAvailable())
          .thenComparingInt(Candidate::size)
          .thenComparing(it -> it.form().isLastResort)
          .thenComparing(it -> !it.form().descriptor.steps().isEmpty())
          .thenComparing(it -> it.form().isAlias);

  /**
   * An operand as it was written.
   *
   * @param operand a register, a number, or else the text of {@code expression}
   * @param ordinal its place among those that are written, from 1; 0 if it is implied
   */
  record Argument(
      MachineOperand operand, @Nullable Expression expression, int start, int end, int ordinal) {}

  int size() {
    return form.descriptor.size();
  }

  boolean isAvailable() {
    return missing.isEmpty() && (form.hasBits() || !form.steps.isEmpty());
  }

  Stream<Expression.Reference> references() {
    return arguments.stream()
        .flatMap(it -> Stream.ofNullable(it.expression()))
        .flatMap(Expression::references);
  }
}
