package dev.jtblgen.verify.internal.solver;

/** What became of a rule, or of one of its cases. */
public sealed interface Verdict {
  /** It holds for all inputs, and some input satisfies its premises. */
  record Proved() implements Verdict {}

  record Refuted(Counterexample example) implements Verdict {}

  /** There is no solver, and it held for so many inputs. */
  record Tested(long inputs) implements Verdict {}

  /** It is neither proved nor refuted. It held for so many inputs, which may be none. */
  record Undecided(String reason, long inputs) implements Verdict {}

  /** No input satisfies its premises. */
  record Vacuous() implements Verdict {}
}
