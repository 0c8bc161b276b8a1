package dev.jtblgen.verify.internal.solver;

import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.logic.Valuation;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides one obligation. A few values are tried first, since they find most mistakes and give the
 * simplest counterexamples. Many are tried only where the solver gives no answer.
 */
public final class Prover {
  /**
   * How hard to try.
   *
   * @param factor what the solver's limits and the number of values are multiplied by
   * @param solvesRounding whether the solver is asked about arithmetic on floats, which is slow
   */
  public record Effort(int factor, boolean solvesRounding) {}

  private static final Effort LEAST = new Effort(1, false);

  private static final int FIRST_TRIES = 24;
  private static final int ALL_TRIES = 1000;

  /** The work that z3 may spend on a query at an effort of 1. */
  private static final long BIT_WORK = 20_000_000;

  private static final long RELAXED_WORK = 2_000_000;
  private static final long FLOAT_WORK = 1_000_000;
  private static final long ALGEBRA_WORK = 400_000;

  private final Obligation obligation;
  private final @Nullable Z3 solver;
  private final Effort effort;
  private final List<Obligation.Claim> claims;
  private final Expr premises;
  private final Expr failure;
  private final Sampler sampler;

  private long passed;
  private boolean isSatisfiable;

  /** The reason of the gap in which a claim has failed. Such a failure does not refute the rule. */
  private @Nullable String gapReason;

  private Prover(Obligation obligation, @Nullable Z3 solver, Effort effort) {
    this.obligation = obligation;
    this.solver = solver;
    this.effort = effort;
    this.claims = obligation.openClaims();
    this.premises = obligation.pool().all(obligation.premises());
    this.failure =
        obligation.pool().all(claims.stream().map(Obligation.Claim::holds).toList()).not();
    this.sampler = new Sampler(obligation.premises(), failure);
  }

  /** Proves or refutes with a solver, and only tests without one. */
  public static Verdict decide(Obligation obligation, Optional<Z3> solver, Effort effort) {
    if (obligation.isExcluded()) {
      return new Verdict.Vacuous();
    }
    Verdict verdict = new Prover(obligation, solver.orElse(null), effort).decide();
    boolean holds = verdict instanceof Verdict.Proved || verdict instanceof Verdict.Tested;
    return holds && obligation.omission().isPresent()
        ? new Verdict.Undecided(obligation.omission().get(), 0)
        : verdict;
  }

  /** Whether no claim fails on a few values. It is for choosing between conventions. */
  public static boolean seemsTrue(Supplier<Obligation> obligation) {
    try {
      return new Prover(obligation.get(), null, LEAST).sample(4L * FIRST_TRIES).isEmpty();
    } catch (UndecidedException open) {
      return false;
    }
  }

  /** Whether the solver ran out of work. */
  public static boolean isBeyondSolver(Verdict verdict) {
    return verdict instanceof Verdict.Undecided open && open.reason().equals(Z3.AT_LIMIT);
  }

  private Verdict decide() {
    Optional<Verdict> refuted = sample(FIRST_TRIES);
    if (refuted.isPresent()) {
      return refuted.get();
    }
    Verdict solved = solver == null ? null : solve(solver);
    if (solved != null && !(solved instanceof Verdict.Undecided)) {
      return solved;
    }
    return sample((long) ALL_TRIES * effort.factor).orElseGet(() -> afterTests(solved));
  }

  private Verdict afterTests(@Nullable Verdict solved) {
    if (solved instanceof Verdict.Undecided open) {
      return new Verdict.Undecided(open.reason(), passed);
    }
    if (gapReason != null) {
      return new Verdict.Undecided(gapReason, passed);
    }
    return isSatisfiable ? new Verdict.Tested(passed) : new Verdict.Vacuous();
  }

  private Optional<Verdict> sample(long count) {
    // Where the two sides are one expression, it remains only to show that the premises can hold.
    for (long tried = 0; tried < count && !(failure.isZero() && isSatisfiable); tried++) {
      Optional<Verdict> refuted = judge(sampler.next());
      if (refuted.isPresent()) {
        return refuted;
      }
    }
    return Optional.empty();
  }

  private Optional<Verdict> judge(Valuation values) {
    if (!obligation.premises().stream().allMatch(values::holds)) {
      return Optional.empty();
    }
    isSatisfiable = true;
    for (Obligation.Claim claim : claims) {
      if (!values.holds(claim.holds())) {
        Optional<Obligation.Gap> gap =
            obligation.gaps().stream().filter(it -> values.holds(it.condition())).findFirst();
        if (gap.isEmpty()) {
          return Optional.of(new Verdict.Refuted(Counterexample.of(obligation, claim, values)));
        }
        gapReason = gap.get().reason();
        return Optional.empty();
      }
    }
    passed++;
    return Optional.empty();
  }

  private Verdict solve(Z3 z3) {
    try {
      if (!isSatisfiable) {
        Optional<Valuation> witness = search(z3, premises);
        if (witness.isEmpty()) {
          return new Verdict.Vacuous();
        }
        Optional<Verdict> refuted = judge(witness.get());
        if (refuted.isPresent()) {
          return refuted.get();
        }
      }
      if (gapReason == null) {
        Optional<Valuation> model = search(z3, premises.and(failure));
        if (model.isEmpty()) {
          return new Verdict.Proved();
        }
        Optional<Verdict> refuted = judge(model.get());
        if (refuted.isPresent()) {
          return refuted.get();
        }
      }
      Expr isModelled =
          obligation
              .pool()
              .all(obligation.gaps().stream().map(it -> it.condition().not()).toList());
      return search(z3, premises.and(failure).and(isModelled))
          .flatMap(this::judge)
          .orElseGet(() -> new Verdict.Undecided(String.valueOf(gapReason), 0));
    } catch (UndecidedException open) {
      return new Verdict.Undecided(gapReason == null ? open.reason() : gapReason, 0);
    }
  }

  /**
   * Values for which {@code truth} holds, or none if there are none.
   *
   * @throws UndecidedException if the solver cannot tell
   */
  private Optional<Valuation> search(Z3 z3, Expr truth) {

    List<Expr> parts = Expr.partsOf(List.of(truth));
    boolean rounds = parts.stream().anyMatch(FloatEncoding::needsTheory);
    if (rounds && !effort.solvesRounding) {
      throw new UndecidedException(
          "z3 gets arithmetic on floats only at a higher effort, so values were tried");
    }
    if (truth.isZero() || isImpossibleByAlgebra(z3, truth) || isImpossibleWhenRelaxed(z3, truth)) {
      return Optional.empty();
    }
    long work = (rounds ? FLOAT_WORK : BIT_WORK) * effort.factor;
    List<String> unknowns = parts.stream().filter(Expr::isUnknown).map(BitEncoding::name).toList();
    Z3.Answer answer = z3.check(BitEncoding.script(truth), work, unknowns);
    if (answer instanceof Z3.Unknown unknown) {
      throw new UndecidedException(unknown.reason());
    }
    if (!(answer instanceof Z3.Satisfiable model)) {
      return Optional.empty();
    }
    Valuation values =
        new Valuation(
            unknown ->
                new BitValue(
                    unknown.type(),
                    model.values().getOrDefault(BitEncoding.name(unknown), BigInteger.ZERO)));
    if (!values.holds(truth)) {
      throw new UndecidedException("the table of operations does not confirm z3's counterexample");
    }
    return Optional.of(values);
  }

  private boolean isImpossibleWhenRelaxed(Z3 z3, Expr truth) {
    return Expr.partsOf(List.of(truth)).stream().anyMatch(BitEncoding::isCostly)
        && z3.check(BitEncoding.relaxedScript(truth), RELAXED_WORK * effort.factor, List.of())
            instanceof Z3.Unsatisfiable;
  }

  private boolean isImpossibleByAlgebra(Z3 z3, Expr truth) {
    try {
      return IntegerEncoding.suits(truth)
          && z3.check(IntegerEncoding.script(truth), ALGEBRA_WORK * effort.factor, List.of())
              instanceof Z3.Unsatisfiable;
    } catch (UndecidedException tooLarge) {
      return false;
    }
  }
}
