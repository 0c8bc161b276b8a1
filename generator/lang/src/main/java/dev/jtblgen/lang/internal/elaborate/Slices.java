package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.syntax.Expression.Range;
import dev.jtblgen.lang.internal.term.BitsTerm;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import java.util.ArrayList;
import java.util.List;

/** Bit ranges, list subscripts and the ranges of loops. */
final class Slices {
  private final Context context;
  private final Values values;

  Slices(Context context, Values values) {
    this.context = context;
    this.values = values;
  }

  /** The numbers that constant ranges stand for, in the order written. */
  List<Long> numbers(List<Range> ranges) {
    List<Long> numbers = new ArrayList<>();
    for (Range range : ranges) {
      addNumbers(range, values.of(range.first()), numbers);
    }
    return numbers;
  }

  void addNumbers(Range range, Term firstValue, List<Long> numbers) {
    long first = constant(range.first(), firstValue);
    long last = range.last() == null ? first : constant(range.last(), values.of(range.last()));
    long distance = Math.abs(last - first);
    if (distance >= Limit.LIST_LENGTH.most - numbers.size()) {
      throw Limit.LIST_LENGTH.exceededAt(range.first().at());
    }
    context.world.spend(4 * distance);
    for (long i = 0; i <= distance; i++) {
      numbers.add(first <= last ? first + i : first - i);
    }
  }

  private long constant(Expression expression, Term value) {
    if (value.has(Term.POISONED)) {
      throw new Abort();
    } else if (value.has(Term.OPEN)) {
      throw context.reporter.error(
          "invalid-range",
          expression.at(),
          "the bounds of a range must be known where it is written, and "
              + value.describe()
              + " is not; a loop can use !range");
    }
    if (!(value instanceof IntTerm number)) {
      throw context.mismatch(expression.at(), "a bound of a range must be an int", value);
    }
    if (number.value < 0) {
      throw context.reporter.error(
          "invalid-range",
          expression.at(),
          "a bound of a range cannot be negative, but this is " + number.value);
    }
    return number.value;
  }

  /** The positions that bit ranges select, from the one for the lowest bit of the result. */
  List<Integer> positions(List<Range> ranges) {
    List<Long> numbers = numbers(ranges);
    Limit.BITS_WIDTH.check(numbers.size());
    Integer[] positions = new Integer[numbers.size()];
    for (int i = 0; i < positions.length; i++) {
      positions[positions.length - 1 - i] = (int) Math.min(numbers.get(i), Integer.MAX_VALUE);
    }
    return List.of(positions);
  }

  Abort outOfRange(long at, int position, String subject, int width) {
    return context.reporter.error(
        "out-of-range",
        at,
        (position == Integer.MAX_VALUE ? "this bit" : "bit " + position)
            + " is out of range: "
            + subject
            + " has "
            + Wording.count(width, "bit"));
  }

  Term bits(Expression.BitSlice slice, Term base) {
    List<Integer> positions = positions(slice.ranges());
    if (!base.type().isBits() && !(base instanceof IntTerm)) {
      throw context.mismatch(
          slice.at(), "bits can be taken only from bits, or from an int that is known here", base);
    }
    int width = base instanceof IntTerm ? Long.SIZE : base.type().width;
    Term[] bits = new Term[positions.size()];
    for (int i = 0; i < bits.length; i++) {
      if (positions.get(i) >= width) {
        throw outOfRange(
            slice.at(),
            positions.get(i),
            "'" + context.reporter.span(slice.base().at()).text() + "'",
            width);
      }
      bits[i] = Conversions.bitOf(base, positions.get(i));
    }
    return BitsTerm.of(bits);
  }

  Term elements(Expression.Subscript subscript, Term list) {
    if (!list.type().isList()) {
      throw context.mismatch(subscript.at(), "only a list can be indexed with [ ]", list);
    }
    long at = subscript.at();
    List<Term> pieces = new ArrayList<>();
    List<Term> singles = new ArrayList<>();
    for (Range range : subscript.ranges()) {
      Term first = values.of(range.first());
      if (range.last() == null && !first.type().isList()) {
        singles.add(index(range.first(), first));
        continue;
      }
      addSingles(singles, pieces);
      if (range.last() != null) {
        pieces.add(
            context.apply(
                Operator.INTERVAL,
                Type.INT_LIST,
                at,
                index(range.first(), first),
                index(range.last(), values.of(range.last()))));
      } else if (first.type().equals(Type.INT_LIST)) {
        pieces.add(first);
      } else {
        throw context.mismatch(range.first().at(), "a list of indices must be a list<int>", first);
      }
    }
    if (pieces.isEmpty() && singles.size() == 1 && !subscript.endsInComma()) {
      return context.apply(Operator.ELEMENT, list.type().element(), at, list, singles.get(0));
    }
    addSingles(singles, pieces);
    Term indices = pieces.get(0);
    for (Term piece : pieces.subList(1, pieces.size())) {
      indices = context.apply(Operator.LISTCONCAT, Type.INT_LIST, at, indices, piece);
    }
    return context.apply(Operator.SLICE, list.type(), at, list, indices);
  }

  private static void addSingles(List<Term> singles, List<Term> pieces) {
    if (!singles.isEmpty()) {
      pieces.add(new ListTerm(Type.INT_LIST, singles.toArray(new Term[0])));
      singles.clear();
    }
  }

  private Term index(Expression expression, Term value) {
    if (value.type().kind != Type.Kind.INT) {
      throw context.mismatch(expression.at(), "an index must be an int", value);
    }
    return value;
  }
}
