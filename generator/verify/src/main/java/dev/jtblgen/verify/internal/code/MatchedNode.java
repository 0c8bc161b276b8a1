package dev.jtblgen.verify.internal.code;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.util.List;
import java.util.Optional;

/**
 * A node that a pattern matches, as its Java sees it in {@code N}.
 *
 * @param operation empty for a variable, which may be any node
 * @param memoryType what a load or a store moves; otherwise the same as {@code type}
 * @param value empty if the node gives none
 */
public record MatchedNode(
    Optional<Operation> operation,
    ValueType type,
    ValueType memoryType,
    List<MatchedNode> operands,
    Optional<Expr> value) {

  public Expr requireValue() {
    return value.orElseThrow(() -> new UndecidedException("an operand has no value"));
  }

  public Expr operandValue(int index) {
    return operands.get(index).requireValue();
  }

  /** What {@code N.value()} gives: an integer with its sign, or the bits of a float. */
  public Expr number() {
    Expr scalar = requireValue().lane(0);
    return type.isFloat() ? scalar.unsigned(Long.SIZE) : scalar.signed(Long.SIZE);
  }
}
