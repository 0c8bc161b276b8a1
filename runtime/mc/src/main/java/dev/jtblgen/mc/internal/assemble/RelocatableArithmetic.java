package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Operators;
import dev.jtblgen.mc.internal.encode.Part;
import dev.jtblgen.mc.internal.encode.RelocatableValue;
import dev.jtblgen.mc.internal.encode.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Arithmetic on the values of an object, in which only distances within a section are known. */
final class RelocatableArithmetic {
  private RelocatableArithmetic() {}

  /** Applies an operator to values of which at least one is left to the linker. */
  static Value apply(String operator, Value first, Value second, int at) {
    RelocatableValue left = termsOf(first);
    RelocatableValue right = termsOf(second);
    boolean areSums = isPlainSum(left) && isPlainSum(right);
    if (areSums && (operator.equals("+") || operator.equals("-"))) {
      return sum(left, right, operator.equals("-"), at);
    }
    if (first.isKnown() || second.isKnown()) {
      boolean isConstantFirst = first.isKnown();
      if (Operators.divides(operator) && isConstantFirst) {
        throw new SourceError(at, at + 1, "a divisor cannot be left to the linker");
      }
      long constant = (isConstantFirst ? first : second).number();
      Part part = new Part.Arithmetic(operator, constant, isConstantFirst);
      return Value.of((isConstantFirst ? right : left).then(part));
    }
    Value distance = areSums ? sum(left, right, true, at) : Value.UNKNOWN;
    if (!distance.isKnown() || !Operators.compares(operator)) {
      throw new SourceError(
          at,
          at + operator.length(),
          "only the linker knows both sides of this '" + operator + "'");
    }
    return Value.of(Operators.apply(operator, distance.number(), 0));
  }

  private static RelocatableValue termsOf(Value value) {
    RelocatableValue deferred = value.deferred();
    return deferred != null ? deferred : RelocatableValue.of(null, null, value.number());
  }

  private static boolean isPlainSum(RelocatableValue value) {
    return value.isSum() && value.origin().isEmpty();
  }

  private static Value sum(
      RelocatableValue left, RelocatableValue right, boolean subtracts, int at) {
    List<Symbol> added = symbols(left.added(), subtracts ? right.subtracted() : right.added());
    List<Symbol> subtracted =
        symbols(left.subtracted(), subtracts ? right.added() : right.subtracted());
    long addend = subtracts ? left.addend() - right.addend() : left.addend() + right.addend();
    for (Iterator<Symbol> rest = added.iterator(); rest.hasNext(); ) {
      Symbol end = rest.next();
      Symbol start =
          subtracted.stream().filter(it -> hasDistance(it, end)).findFirst().orElse(null);
      if (start != null) {
        addend += end.address - start.address;
        subtracted.remove(start);
        rest.remove();
      }
    }
    if (added.size() > 1 || subtracted.size() > 1) {
      throw new SourceError(
          at, at + 1, "the linker can add only one symbol, and subtract only one");
    }
    return added.isEmpty() && subtracted.isEmpty()
        ? Value.of(addend)
        : Value.of(RelocatableValue.of(only(added), only(subtracted), addend));
  }

  /** Another object may replace a weak symbol. A distance from one measures this definition. */
  private static boolean hasDistance(Symbol start, Symbol end) {
    return start == end || (end.section != null && end.section == start.section && !end.isWeak);
  }

  private static List<Symbol> symbols(
      RelocatableValue.@Nullable Anchor first, RelocatableValue.@Nullable Anchor second) {
    return new ArrayList<>(
        Stream.concat(Stream.ofNullable(first), Stream.ofNullable(second))
            .map(Symbol.class::cast)
            .toList());
  }

  private static @Nullable Symbol only(List<Symbol> symbols) {
    return symbols.isEmpty() ? null : symbols.get(0);
  }
}
