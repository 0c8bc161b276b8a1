package dev.jtblgen.lang.internal.eval;

/** An operation that has no result. It is caught, and reported, where the record is known. */
public final class EvaluationError extends RuntimeException {
  private static final long serialVersionUID = 1;

  final String tag;
  final String problem;
  final long at;

  EvaluationError(String tag, long at, String problem) {
    super(problem, null, false, false);
    this.tag = tag;
    this.problem = problem;
    this.at = at;
  }
}
