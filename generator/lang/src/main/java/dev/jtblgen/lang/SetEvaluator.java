package dev.jtblgen.lang;

import java.util.List;
import java.util.Optional;

/**
 * Evaluates dags as ordered sets of defs. The operators are {@code add}, {@code sub}, {@code and},
 * {@code shl}, {@code trunc}, {@code rotl}, {@code rotr}, {@code decimate}, {@code interleave} and
 * {@code sequence}. A list is the union of its elements. A def stands for itself, unless one of its
 * classes has an expander.
 *
 * <p>Expansions are remembered, so an instance is for one thread. A malformed set throws {@link
 * DiagnosticException}.
 */
@SuppressWarnings({"DoNotCallSuggester", "UnusedVariable"})
public final class SetEvaluator {
  /** Says which defs a def stands for. */
  @FunctionalInterface
  public interface Expander {
    /** The members of {@code set}; it may call back into {@code sets}. */
    List<Definition> expand(Definition set, SetEvaluator sets);
  }

  /** An evaluator with no expanders. */
  public SetEvaluator(RecordSet records) {}

  /** Lets each def of a class stand for what the expander says. Returns this evaluator. */
  public SetEvaluator addExpander(String className, Expander expander) {
    throw new UnsupportedOperationException();
  }

  /** Lets each def of a class stand for the set in one of its fields. Returns this evaluator. */
  public SetEvaluator addFieldExpander(String className, String field) {
    throw new UnsupportedOperationException();
  }

  /** The members of a def, or empty if none of its classes has an expander. */
  public Optional<List<Definition>> expand(Definition set) {
    throw new UnsupportedOperationException();
  }

  /** Evaluates a field. */
  public List<Definition> evaluate(Definition owner, String field) {
    throw new UnsupportedOperationException();
  }

  /** Evaluates a value that is part of a field; errors are placed at that field. */
  public List<Definition> evaluate(Value expression, Definition owner, String field) {
    throw new UnsupportedOperationException();
  }
}
