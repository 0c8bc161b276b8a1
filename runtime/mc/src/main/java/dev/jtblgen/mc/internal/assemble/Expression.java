package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.internal.encode.Operators;
import dev.jtblgen.mc.internal.encode.Value;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A number, or how to compute one once the labels have their places. */
sealed interface Expression {
  record Constant(long value) implements Expression {}

  record Reference(Symbol symbol, int start, int end) implements Expression {}

  record Part(Relocation relocation, Expression whole) implements Expression {}

  record Binary(String operator, Expression left, Expression right, int at) implements Expression {
    Value apply(Value first, Value second) {
      if (second.isKnown() && second.number() == 0 && Operators.divides(operator)) {
        throw new SourceError(at, at + 1, "division by zero");
      }
      if (first.deferred() != null || second.deferred() != null) {
        return RelocatableArithmetic.apply(operator, first, second, at);
      }
      if (!first.isKnown() || !second.isKnown()) {
        return Value.UNKNOWN;
      }
      int addresses =
          switch (operator) {
            case "+" -> first.addresses() + second.addresses();
            case "-" -> first.addresses() - second.addresses();
            // An address that is rounded or tagged is still an address.
            case "&", "|" -> Math.max(first.addresses(), second.addresses());
            default -> 0;
          };
      return Value.known(Operators.apply(operator, first.number(), second.number()), addresses);
    }
  }

  default boolean hasRelativePart() {
    if (this instanceof Binary binary) {
      return binary.left().hasRelativePart() || binary.right().hasRelativePart();
    }
    return this instanceof Part part
        && (part.relocation().isRelative() || part.whole().hasRelativePart());
  }

  /** The symbols that it names itself, from left to right. */
  default Stream<Reference> references() {
    Stream.Builder<Reference> found = Stream.builder();
    forEachReference(found);
    return found.build();
  }

  private void forEachReference(Consumer<Reference> action) {
    if (this instanceof Binary binary) {
      binary.left().forEachReference(action);
      binary.right().forEachReference(action);
    } else if (this instanceof Part part) {
      part.whole().forEachReference(action);
    } else if (this instanceof Reference reference) {
      action.accept(reference);
    }
  }

  /** Whether a relocation is applied anywhere in the expression. */
  default boolean hasPart() {
    return this instanceof Binary binary
        ? binary.left().hasPart() || binary.right().hasPart()
        : this instanceof Part;
  }
}
