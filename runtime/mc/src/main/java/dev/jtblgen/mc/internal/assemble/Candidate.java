package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.table.Form;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An instruction form whose syntax matches a statement. Whether its operands fit may depend on
 * labels.
 *
 * @param arguments one for each flat operand
 */
record Candidate(Vocabulary.Option option, List<Argument> arguments) {
  /**
   * An operand as it was written.
   *
   * @param operand a register, a number, or else the text of {@code expression}
   * @param ordinal its place among those that are written, from 1; 0 if it is implied
   */
  record Argument(
      MachineOperand operand, @Nullable Expression expression, int start, int end, int ordinal) {
    boolean isBracketed(Cursor source) {
      return start < end && source.charAt(start) == '(';
    }
  }

  Form form() {
    return option.form();
  }

  /** What the subtarget lacks for it, or empty. */
  String missing() {
    return option.missing();
  }

  int size() {
    return form().descriptor.size();
  }

  boolean isAvailable() {
    return option.isAvailable();
  }

  boolean isConstant() {
    for (Argument argument : arguments) {
      if (argument.expression() != null) {
        return false;
      }
    }
    return true;
  }

  Stream<Expression.Reference> references() {
    return arguments.stream()
        .flatMap(it -> Stream.ofNullable(it.expression()))
        .flatMap(Expression::references);
  }

  boolean hasBracketedOperand(Cursor source) {
    for (Argument argument : arguments) {
      if (argument.isBracketed(source)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether this candidate reads a parenthesis as part of an expression, while {@code other} has it
   * in its syntax. This candidate is then dropped, so {@code ld a, (5)} is never taken for {@code
   * ld a, 5}.
   */
  boolean takesBracketOf(Candidate other, Cursor source) {
    return arguments.stream()
        .filter(own -> own.isBracketed(source))
        .anyMatch(
            own ->
                other.arguments.stream()
                    .noneMatch(it -> it.start() <= own.start() && own.start() < it.end()));
  }
}
