package dev.jtblgen.verify.internal.solver;

import java.util.List;
import java.util.Optional;

/** The outcome of checking a rule, or one of its cases. */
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

  /**
   * Combines the verdicts of a rule's cases into the weakest of them. Vacuous cases do not count.
   */
  static Verdict ofAll(List<Verdict> cases) {
    long inputs = 0;
    Optional<String> reason = Optional.empty();
    Verdict surest = new Vacuous();
    for (Verdict each : cases) {
      if (each instanceof Refuted) {
        return each;
      } else if (each instanceof Undecided open) {
        inputs += open.inputs;
        reason = reason.or(() -> Optional.of(open.reason));
      } else if (each instanceof Tested tested) {
        inputs += tested.inputs;
        surest = new Tested(inputs);
      } else if (each instanceof Proved && surest instanceof Vacuous) {
        surest = each;
      }
    }
    return reason.isPresent() ? new Undecided(reason.get(), inputs) : surest;
  }
}
