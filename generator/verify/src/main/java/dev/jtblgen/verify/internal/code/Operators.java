package dev.jtblgen.verify.internal.code;

import com.sun.source.tree.Tree;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.UndecidedException;

/** Java's binary operators on integers, with its promotion and its masking of shifts. */
final class Operators {
  private Operators() {}

  static Expr binary(Tree.Kind kind, Expr left, Expr right) {
    int width = Math.max(left.width(), right.width());
    Expr a = left.signed(width);
    Expr b = right.signed(width);
    return switch (kind) {
      case PLUS -> a.apply(Operation.ADD, b);
      case MINUS -> a.apply(Operation.SUB, b);
      case MULTIPLY -> a.apply(Operation.MUL, b);
      case DIVIDE -> a.apply(Operation.SDIV, b);
      case REMAINDER -> a.apply(Operation.SREM, b);
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      case LEFT_SHIFT -> shift(Operation.SHL, left, right);
      case RIGHT_SHIFT -> shift(Operation.SRA, left, right);
      case UNSIGNED_RIGHT_SHIFT -> shift(Operation.SRL, left, right);
      case EQUAL_TO -> a.isEqualTo(b);
      case NOT_EQUAL_TO -> a.isEqualTo(b).not();
      case LESS_THAN -> a.compare(Condition.SETLT, b);
      case LESS_THAN_EQUAL -> a.compare(Condition.SETLE, b);
      case GREATER_THAN -> a.compare(Condition.SETGT, b);
      case GREATER_THAN_EQUAL -> a.compare(Condition.SETGE, b);
      default -> throw new UndecidedException("the Java operator " + kind + " is not translated");
    };
  }

  static Expr shift(Operation operation, Expr value, Expr amount) {
    return value.apply(operation, amount.signed(value.width()).and(value.like(value.width() - 1L)));
  }
}
