package dev.jtblgen.verify.internal.code;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.UndecidedException;

/** The symbolic value of a Java expression. */
sealed interface JavaValue {
  /** A {@code boolean}, an {@code int} or a {@code long}, by its width. */
  record Primitive(Expr value) implements JavaValue {}

  record Node(MatchedNode subject) implements JavaValue {}

  record Access(MatchedNode subject) implements JavaValue {}

  record Type(ValueType type) implements JavaValue {}

  /** A class, or a constant of one, such as {@code Operation.ADD}. */
  record Name(String text) implements JavaValue {
    static Name of(Operation operation) {
      return new Name("Operation." + operation);
    }

    /** Whether a value is known to be one constant of {@link Operation}. */
    static boolean isOperation(JavaValue value) {
      return value instanceof Name name && name.text.startsWith("Operation.");
    }
  }

  /**
   * Something that decides whether a rule applies but not what it computes, such as a feature or an
   * alignment. The rule must be right whatever that is.
   */
  record Context(String text) implements JavaValue {}

  default Expr primitive() {
    if (this instanceof Primitive it) {
      return it.value;
    }
    throw new UndecidedException(
        this instanceof Context it ? it.text + " may be any number" : "a number is needed");
  }
}
