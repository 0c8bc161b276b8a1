package dev.jtblgen.verify.internal.logic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One case of a rule: for all unknowns that satisfy the premises, every claim must hold. */
public final class Obligation {
  /**
   * A condition that must hold, with the values to show if it does not.
   *
   * @param subject what is compared, as in "the result"
   * @param details further values that a counterexample shows
   */
  public record Claim(
      String subject, Expr holds, Expr wanted, Expr computed, Map<String, Expr> details) {}

  /** Where the model is incomplete, so that a claim which fails there refutes nothing. */
  public record Gap(Expr condition, String reason) {}

  private final ExprPool pool = new ExprPool();
  private final Set<Expr> premises = new LinkedHashSet<>();
  private final List<Claim> claims = new ArrayList<>();
  private final List<Gap> gaps = new ArrayList<>();
  private final Map<Expr, String> unspecified = new HashMap<>();
  private final Map<String, Expr> inputs = new LinkedHashMap<>();
  private final Set<String> circumstances = new LinkedHashSet<>();
  private Optional<String> omission = Optional.empty();

  public ExprPool pool() {
    return pool;
  }

  public void assume(Expr premise) {
    if (!premise.isTrue()) {
      premises.add(premise);
    }
  }

  public void claim(Claim claim) {
    Optional<Expr> open =
        unspecified.isEmpty()
            ? Optional.empty()
            : Expr.partsOf(List.of(claim.holds)).stream()
                .filter(unspecified::containsKey)
                .findFirst();
    open.map(unspecified::get).ifPresentOrElse(this::leaveOpen, () -> claims.add(claim));
  }

  /**
   * Notes a value that the description leaves unspecified. A later claim that depends on the value
   * stays undecided.
   */
  public void addUnspecified(Expr variable, String reason) {
    unspecified.put(variable, reason);
  }

  public void claimEqual(String subject, Expr wanted, Expr computed) {
    claim(new Claim(subject, computed.isEqualTo(wanted), wanted, computed, Map.of()));
  }

  public void addGap(Expr condition, String reason) {
    if (!condition.isZero()) {
      gaps.add(new Gap(condition, reason));
    }
  }

  /**
   * Records why the claims cover only part of what the rule promises. The rule can then be refuted,
   * but not proved.
   */
  public void leaveOpen(String reason) {
    omission = omission.or(() -> Optional.of(reason));
  }

  public Optional<String> omission() {
    return omission;
  }

  /** Names a value that every counterexample shows. */
  public void addInput(String name, Expr value) {
    inputs.putIfAbsent(name, value);
  }

  /** Notes what sets this case apart, as in "$d and $a are both R1". */
  public void addCircumstance(String text) {
    circumstances.add(text);
  }

  public List<Expr> premises() {
    return List.copyOf(premises);
  }

  /** The claims that are not trivially true, and are not among the premises. */
  public List<Claim> openClaims() {
    return claims.stream()
        .filter(it -> !it.holds.isTrue() && !premises.contains(it.holds))
        .toList();
  }

  public List<Gap> gaps() {
    return Collections.unmodifiableList(gaps);
  }

  public Map<String, Expr> inputs() {
    return Collections.unmodifiableMap(inputs);
  }

  public List<String> circumstances() {
    return List.copyOf(circumstances);
  }

  /** Whether a premise is trivially false, as when a predicate excludes the case's types. */
  public boolean isExcluded() {
    return premises.stream().anyMatch(Expr::isZero);
  }
}
