package dev.jtblgen.verify.internal;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.rule.Check;
import dev.jtblgen.verify.internal.rule.Checks;
import dev.jtblgen.verify.internal.solver.Prover;
import dev.jtblgen.verify.internal.solver.Verdict;
import dev.jtblgen.verify.internal.solver.Z3;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Checks the rules of a description against what its instructions and its nodes do. */
public final class Verifier {
  /**
   * How to check.
   *
   * @param solver z3; without it, values are tried
   * @param effort what the solver's limit and the number of values are multiplied by
   * @param checksLibrary whether the expansions of the base library are checked too
   */
  public record Options(Optional<Path> solver, int effort, boolean checksLibrary) {}

  private final Options options;

  /** The solvers that no thread is using. */
  private final Queue<Z3> idle = new ConcurrentLinkedQueue<>();

  private Verifier(Options options) {
    this.options = options;
  }

  /** Looks for z3 in the folders of a {@code PATH}. */
  public static Optional<Path> findSolver(String path) {
    return Z3.find(path);
  }

  /**
   * Checks every rule.
   *
   * @throws VerifyException if the description has an error, or the solver does not run
   */
  public static Report verify(RecordSet records, Options options) {
    List<Check> checks =
        Checks.of(Targets.read(records)).stream()
            .filter(check -> options.checksLibrary || !check.isOfLibrary())
            .toList();
    Verifier verifier = new Verifier(options);
    try {
      Optional<String> version = verifier.withSolver(solver -> solver.map(Z3::version));
      return new Report(version, checks.parallelStream().map(verifier::decide).toList());
    } catch (Z3.Failure failure) {
      throw new VerifyException(
          List.of(Diagnostic.error("solver", String.valueOf(failure.getMessage()))));
    } finally {
      verifier.idle.forEach(Z3::close);
    }
  }

  private <T> T withSolver(Function<Optional<Z3>, T> work) {
    Optional<Z3> solver = Optional.ofNullable(idle.poll()).or(() -> options.solver.map(Z3::new));
    try {
      return work.apply(solver);
    } finally {
      solver.ifPresent(idle::add);
    }
  }

  private Finding decide(Check check) {
    List<Check.Case> cases;
    try {
      cases = check.cases().get();
    } catch (UndecidedException open) {
      return new Finding(check, false, new Verdict.Undecided(open.reason(), 0));
    }
    // The library has dozens of rules with floating-point rounding, and z3 decides few of them
    // quickly.
    Prover.Effort effort =
        new Prover.Effort(options.effort, !check.isOfLibrary() || options.effort > 1);
    List<Verdict> verdicts = new ArrayList<>();
    boolean hasFloats = true;
    for (Check.Case each : cases) {
      // The cases are ordered from the narrowest types up, so once the solver gives up on one, it
      // would give up on the rest.
      boolean skipsSolver = verdicts.stream().anyMatch(Prover::isBeyondSolver);
      Verdict verdict = decide(each, effort, skipsSolver);
      verdicts.add(verdict);
      hasFloats &= each.hasFloats() || verdict instanceof Verdict.Vacuous;
      if (verdict instanceof Verdict.Refuted) {
        break;
      }
    }
    return new Finding(
        check,
        hasFloats && cases.stream().anyMatch(Check.Case::hasFloats),
        Verdict.ofAll(verdicts));
  }

  private Verdict decide(Check.Case one, Prover.Effort effort, boolean skipsSolver) {
    try {
      Obligation obligation = one.obligation().get();
      return withSolver(
          solver -> Prover.decide(obligation, solver.filter(it -> !skipsSolver), effort));
    } catch (UndecidedException open) {
      return new Verdict.Undecided(open.reason(), 0);
    }
  }
}
