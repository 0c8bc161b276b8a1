package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.term.Entity;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Evaluates dags as ordered sets of defs. The operators are {@code add}, {@code sub}, {@code and},
 * {@code shl}, {@code trunc}, {@code rotl}, {@code rotr}, {@code decimate}, {@code interleave} and
 * {@code sequence}. A list is the union of its elements. A def stands for itself, unless one of its
 * classes has an expander.
 *
 * <p>Expansions are remembered, so an instance is for one thread. A malformed set throws {@link
 * DiagnosticException}.
 */
public final class SetEvaluator {
  /** Says which defs a def stands for. */
  @FunctionalInterface
  public interface Expander {
    /** The members of {@code set}; it may call back into {@code sets}. */
    List<Definition> expand(Definition set, SetEvaluator sets);
  }

  /** The depth at which evaluation moves from the caller's stack to a large one. */
  private static final int SHALLOW = 40;

  final RecordSet records;
  private final Map<String, Expander> expanders = new HashMap<>();
  private final Map<Definition, Optional<List<Definition>>> expansions = new HashMap<>();
  private final Set<Definition> inProgress = new HashSet<>();
  private int depth;

  /** An evaluator with no expanders. */
  public SetEvaluator(RecordSet records) {
    this.records = records;
  }

  /** Lets each def of a class stand for what the expander says. Returns this evaluator. */
  public SetEvaluator addExpander(String className, Expander expander) {
    expanders.put(className, expander);
    expansions.clear();
    return this;
  }

  /** Lets each def of a class stand for the set in one of its fields. Returns this evaluator. */
  public SetEvaluator addFieldExpander(String className, String field) {
    return addExpander(className, (set, sets) -> sets.evaluate(set, field));
  }

  /** The members of a def, or empty if none of its classes has an expander. */
  public Optional<List<Definition>> expand(Definition set) {
    Optional<List<Definition>> known = expansions.get(set);
    if (known == null) {
      known = deeper(() -> expandAnew(set));
      expansions.put(set, known);
    }
    return known;
  }

  /** Evaluates a field. */
  public List<Definition> evaluate(Definition owner, String field) {
    return evaluate(owner.getValue(field), owner, field);
  }

  /** Evaluates a value that is part of a field; errors are placed at that field. */
  public List<Definition> evaluate(Value expression, Definition owner, String field) {
    return evaluate(expression, owner, field, def -> expand(def).orElse(List.of(def)));
  }

  /**
   * Evaluates a value as a set of anything, such as things that have no record. {@code meaning}
   * says what each def stands for, in place of the expanders.
   */
  public <T> List<T> evaluate(
      Value expression, Definition owner, String field, Function<Definition, List<T>> meaning) {
    return List.copyOf(new SetExpression<>(this, owner, field, meaning).evaluate(expression));
  }

  private Optional<List<Definition>> expandAnew(Definition set) {
    for (Entity superclass : set.entity.ancestry.superclasses()) {
      Expander expander = expanders.get(superclass.name);
      if (expander == null) {
        continue;
      }
      if (!inProgress.add(set)) {
        throw new DiagnosticException(
            set.error("invalid-set", "the set '" + set + "' contains itself"));
      }
      try {
        if (depth > 2 * Limit.NESTING.most) {
          throw new DiagnosticException(set.error("limit", Limit.NESTING.message()));
        }
        return Optional.of(List.copyOf(new LinkedHashSet<>(expander.expand(set, this))));
      } finally {
        inProgress.remove(set);
      }
    }
    return Optional.empty();
  }

  <T> T deeper(Supplier<T> work) {
    try {
      return ++depth == SHALLOW ? DeepStack.call(work) : work.get();
    } finally {
      depth--;
    }
  }
}
