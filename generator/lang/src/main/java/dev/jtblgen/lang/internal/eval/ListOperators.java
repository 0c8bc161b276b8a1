package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DagTerm;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation.Head;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Terms;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The operators on lists. Null means that an operand is not known, or that an index is out of
 * range.
 */
final class ListOperators {
  private final World world;

  ListOperators(World world) {
    this.world = world;
  }

  @Nullable Term fold(Head head, Term[] operands) {
    Term first = operands[0];
    Term last = operands[operands.length - 1];
    return switch (head.operator()) {
      case RANGE ->
          first instanceof IntTerm from
                  && operands[1] instanceof IntTerm to
                  && last instanceof IntTerm step
              ? range(head, from.value, to.value, step.value)
              : null;
      case INTERVAL ->
          first instanceof IntTerm from && last instanceof IntTerm to
              ? interval(from.value, to.value)
              : null;
      case LISTSPLAT ->
          !(first instanceof UnsetTerm) && last instanceof IntTerm count
              ? repeat(head, first, count.value)
              : null;
      default -> first instanceof ListTerm list ? foldList(head.operator(), list, last) : null;
    };
  }

  private @Nullable Term foldList(Operator operator, ListTerm list, Term second) {
    Term[] elements = list.parts;
    return switch (operator) {
      case HEAD -> elements.length == 0 ? null : elements[0];
      case TAIL -> {
        world.spend(elements.length >> 2);
        yield elements.length == 0
            ? null
            : new ListTerm(list.type(), Arrays.copyOfRange(elements, 1, elements.length));
      }
      case ELEMENT -> element(list, second);
      case LISTFLATTEN ->
          list.type().element().isList() ? concatenate(list.type().element(), elements) : list;
      case LISTCONCAT -> concatenate(list.type(), new Term[] {list, second});
      case LISTREMOVE -> second instanceof ListTerm unwanted ? remove(list, unwanted) : null;
      default -> second instanceof ListTerm indices ? slice(list, indices) : null;
    };
  }

  private Term[] allocate(long length) {
    Limit.LIST_LENGTH.check(length);
    world.spend(length >> 2);
    return new Term[(int) length];
  }

  private static @Nullable Term element(ListTerm list, Term index) {
    return index instanceof IntTerm number && number.value >= 0 && number.value < list.parts.length
        ? list.parts[(int) number.value]
        : null;
  }

  private @Nullable Term slice(ListTerm list, ListTerm indices) {
    Term[] chosen = allocate(indices.parts.length);
    for (int i = 0; i < chosen.length; i++) {
      Term element = element(list, indices.parts[i]);
      if (element == null) {
        return null;
      }
      chosen[i] = element;
    }
    return new ListTerm(list.type(), chosen);
  }

  private @Nullable Term concatenate(Type type, Term[] lists) {
    long length = 0;
    for (Term part : lists) {
      if (!(part instanceof ListTerm list)) {
        return null;
      }
      length += list.parts.length;
    }
    Term[] all = allocate(length);
    int filled = 0;
    for (Term part : lists) {
      Term[] elements = ((ListTerm) part).parts;
      System.arraycopy(elements, 0, all, filled, elements.length);
      filled += elements.length;
    }
    return new ListTerm(type, all);
  }

  private Term remove(ListTerm list, ListTerm unwanted) {
    world.spend((long) list.parts.length + unwanted.parts.length);
    Set<Object> keys = new HashSet<>();
    for (Term element : unwanted.parts) {
      keys.add(equalityKey(element));
    }
    List<Term> kept = new ArrayList<>();
    for (Term element : list.parts) {
      Object key = equalityKey(element);
      if (key == null || !keys.contains(key)) {
        kept.add(element);
      }
    }
    return new ListTerm(list.type(), kept.toArray(new Term[0]));
  }

  /** What {@code !eq} compares; null for a term that it cannot. */
  private static @Nullable Object equalityKey(Term term) {
    return term instanceof StringTerm text
        ? text.bytes
        : term instanceof DefTerm ? term : Conversions.toInt(term);
  }

  private Term repeat(Head head, Term element, long count) {
    if (count < 0) {
      throw new EvaluationError(
          "out-of-range", head.at(), "!listsplat cannot make a list of " + count + " elements");
    }
    Term[] elements = allocate(count);
    Arrays.fill(elements, element);
    return new ListTerm(Type.listOf(element.type()), elements);
  }

  private Term range(Head head, long start, long end, long step) {
    if (step == 0) {
      throw new EvaluationError("out-of-range", head.at(), "the step of !range cannot be 0");
    }
    boolean isEmpty = step > 0 ? start >= end : start <= end;
    long distance = step > 0 ? end - start : start - end;
    return sequence(
        start, step, isEmpty ? 0 : Long.divideUnsigned(distance - 1, step > 0 ? step : -step) + 1);
  }

  private Term interval(long first, long last) {
    long distance = first <= last ? last - first : first - last;
    Limit.LIST_LENGTH.check(distance);
    return sequence(first, first <= last ? 1 : -1, distance + 1);
  }

  private Term sequence(long start, long step, long count) {
    Term[] elements = allocate(count);
    world.spend(count * 2);
    for (int i = 0; i < elements.length; i++) {
      elements[i] = IntTerm.of(start + i * step);
    }
    return new ListTerm(Type.INT_LIST, elements);
  }

  /** {@code !foreach}, {@code !filter}, {@code !foldl} and {@code !sort}. */
  @Nullable Term iterate(Head head, Term[] operands, @Nullable Entity owner) {
    Term body = operands[operands.length - 1];
    Term sequence = operands[operands.length - 2];
    Symbol variable = head.bound().get(head.bound().size() - 1);
    if (sequence instanceof DagTerm dag && head.operator() == Operator.FOREACH) {
      return mapDag(dag, variable, body, owner);
    }
    if (!(sequence instanceof ListTerm list)) {
      return null;
    }
    if (head.operator() == Operator.FOLDL) {
      Term total = operands[0];
      for (Term element : list.parts) {
        total =
            evaluate(
                body,
                Bindings.NONE.plus(head.bound().get(0), total).plus(variable, element),
                owner);
      }
      return total;
    } else if (head.operator() == Operator.SORT) {
      return sort(list, head, body, owner);
    }
    Term[] results = allocate(list.parts.length);
    int count = 0;
    for (Term element : list.parts) {
      Term result = evaluate(body, Bindings.NONE.plus(variable, element), owner);
      if (head.operator() == Operator.FOREACH) {
        results[count++] = result;
        continue;
      }
      IntTerm keeps = Conversions.toInt(result);
      if (keeps == null) {
        return null;
      } else if (keeps.value != 0) {
        results[count++] = element;
      }
    }
    return new ListTerm(
        head.type(), count == results.length ? results : Terms.copyOf(results, count));
  }

  private @Nullable Term sort(ListTerm list, Head head, Term key, @Nullable Entity owner) {
    record Keyed(Term element, long number, String text) {}

    List<Keyed> keyed = new ArrayList<>(list.parts.length);
    for (Term element : list.parts) {
      Term value = evaluate(key, Bindings.NONE.plus(head.bound().get(0), element), owner);
      IntTerm number = Conversions.toInt(value);
      if (number != null) {
        keyed.add(new Keyed(element, number.value, ""));
      } else if (value instanceof StringTerm text) {
        world.spend(text.bytes.length() >> 4);
        keyed.add(new Keyed(element, 0, text.bytes));
      } else {
        return null;
      }
    }
    keyed.sort(Comparator.comparingLong(Keyed::number).thenComparing(Keyed::text));
    Term[] sorted = allocate(keyed.size());
    Arrays.setAll(sorted, i -> keyed.get(i).element());
    return new ListTerm(head.type(), sorted);
  }

  private Term mapDag(DagTerm dag, Symbol variable, Term body, @Nullable Entity owner) {
    Term[] parts = new Term[dag.parts.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] =
          i > 0 && dag.parts[i] instanceof DagTerm nested
              ? mapDag(nested, variable, body, owner)
              : evaluate(body, Bindings.NONE.plus(variable, dag.parts[i]), owner);
    }
    return new DagTerm(parts, dag.names);
  }

  private Term evaluate(Term body, Bindings bindings, @Nullable Entity owner) {
    world.spend(2);
    return new Substitution(world, owner, bindings).rewrite(body);
  }
}
