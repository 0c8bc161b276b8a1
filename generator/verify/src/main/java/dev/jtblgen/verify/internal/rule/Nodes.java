package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.pattern.Shape;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.Target;
import java.util.Locale;

/** What both sides of a rule need to know of nodes. */
final class Nodes {
  private Nodes() {}

  /** The scalar itself, or a vector that has it in every lane. */
  static Expr splat(ValueType type, Expr scalar) {
    return type.isVector() ? scalar.pool().apply(Operation.SPLAT_VECTOR, type, scalar) : scalar;
  }

  /** The low bits of a value, as another type. */
  static Expr converted(Expr value, ValueType type) {
    return value.type().equals(type) ? value : value.signed(type.bits()).as(type);
  }

  static boolean isConditionCode(String name, Target target) {
    return target.flags().stream()
        .flatMap(flags -> flags.codes().stream())
        .anyMatch(code -> code.name().equals(name));
  }

  static UndecidedException noMeaning(Shape node) {
    String name =
        node instanceof Shape.Generic it ? it.operation().toLowerCase(Locale.ROOT) : nameOf(node);
    return new UndecidedException("nothing says what the node '" + name + "' does");
  }

  /** The name of an intrinsic or of a target's node; otherwise empty. */
  static String nameOf(Shape shape) {
    return shape instanceof Shape.Named named ? named.name() : "";
  }
}
