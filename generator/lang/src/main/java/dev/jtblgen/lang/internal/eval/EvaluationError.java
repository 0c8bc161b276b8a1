package dev.jtblgen.lang.internal.eval;

import java.util.List;

/** An operation that has no result. It is caught, and reported, where the record is known. */
public final class EvaluationError extends RuntimeException {
  private static final long serialVersionUID = 1;

  final String tag;
  final String problem;
  final long at;

  /** A name that was not found, and the names that were. */
  final String wrong;

  final transient Iterable<String> known;

  EvaluationError(String tag, long at, String problem) {
    this(tag, at, problem, "", List.of());
  }

  EvaluationError(String tag, long at, String problem, String wrong, Iterable<String> known) {
    super(problem, null, false, false);
    this.tag = tag;
    this.problem = problem;
    this.at = at;
    this.wrong = wrong;
    this.known = known;
  }
}
