package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.instruction.Operand;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A translated part of a dag. Its type may still be open, as that of a number or a load is, until
 * its user asks for one.
 *
 * @param word how the source spells it, for messages
 * @param types its type if it is fixed; if not, those that it prefers
 * @param maker gives it in a type. The result has another type if that one is impossible
 */
record Item(
    String word,
    List<Type> types,
    boolean isFixed,
    Role role,
    Origin origin,
    Function<Type, Expr> maker) {

  enum Role {
    /** Evaluating it again may give another value, or repeat a side effect. */
    COMPUTED,
    /** It is the same all through the instruction, and costs nothing. */
    STABLE,
    /** A step may set it. */
    PLACE
  }

  /** What some operators want to know besides the value. */
  sealed interface Origin {
    record Other() implements Origin {}

    record Literal(long value) implements Origin {}

    /** An operand, or a name that {@code for_each} made, which has no declaration. */
    record OfOperand(String name, Optional<Operand> declared, boolean isRegister)
        implements Origin {}

    /** A register, a case, or what is no value: a type, a class or a condition. */
    record Named(Definition record) implements Origin {}
  }

  static Item of(String word, Expr value) {
    return open(word, List.of(), type -> value).fixed(value.type());
  }

  static Item open(String word, List<Type> preferred, Function<Type, Expr> maker) {
    return new Item(word, preferred, false, Role.COMPUTED, new Origin.Other(), maker);
  }

  Item fixed(Type type) {
    return new Item(word, List.of(type), true, role, origin, maker);
  }

  Item with(Role other) {
    return new Item(word, types, isFixed, other, origin, maker);
  }

  Item with(Origin other) {
    return new Item(word, types, isFixed, role, other, maker);
  }

  Item madeBy(Function<Type, Expr> other) {
    return new Item(word, types, isFixed, role, origin, other);
  }

  Item called(String other) {
    return new Item(other, types, isFixed, role, origin, maker);
  }

  boolean isStep() {
    return isFixed && types.get(0).equals(Type.NONE);
  }

  /** The record of a class that this stands for, if it does. */
  Optional<Definition> record(String className) {
    return origin instanceof Origin.Named named && named.record().isSubclassOf(className)
        ? Optional.of(named.record())
        : Optional.empty();
  }
}
