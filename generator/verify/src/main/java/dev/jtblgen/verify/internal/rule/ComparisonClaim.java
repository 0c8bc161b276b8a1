package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.machine.FlagModel;
import dev.jtblgen.verify.internal.logic.AllowedResults;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.machine.State;
import dev.jtblgen.verify.internal.machine.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The claim that the flags describe two values as a {@code Comparison} says. */
final class ComparisonClaim {
  private final FlagModel.Comparison comparison;
  private final State state;
  private final Optional<List<Expr>> lowerWords;

  /**
   * Must be constructed before the instruction runs. A chained comparison starts from any flags
   * that describe some lower words, so by induction it is right for integers of any length.
   */
  ComparisonClaim(FlagModel.Comparison comparison, State state) {
    this.comparison = comparison;
    this.state = state;
    this.lowerWords =
        comparison.first().flatMap(name -> find(name, state.target())).map(this::assumeBefore);
  }

  static Optional<FlagModel.Comparison> find(String name, Target target) {
    return target.flags().stream()
        .flatMap(flags -> flags.comparisons().stream())
        .filter(each -> each.name().equals(name))
        .findFirst();
  }

  private List<Expr> assumeBefore(FlagModel.Comparison first) {
    ExprPool pool = state.obligation().pool();
    // All that matters of the lower words is their order, so they may be short.
    Expr left = pool.variable("lower words of the first", ValueType.integer(2));
    Expr right = pool.variable("lower words of the second", ValueType.integer(2));
    Map<String, String> known = new TreeMap<>(first.meanings());
    if (comparison.meanings().keySet().stream().anyMatch(relation -> relation.startsWith("SETU"))) {
      known.keySet().retainAll(comparison.meanings().keySet());
    }
    known.forEach(
        (relation, code) -> {
          Condition condition = Condition.valueOf(relation);
          if (!condition.isSigned()) {
            state
                .obligation()
                .assume(state.condition(code).isEqualTo(left.compare(condition, right)));
          }
        });
    return List.of(left, right);
  }

  /** Claims that the flags now compare these. */
  void claim(Expr left, Expr right) {
    Obligation obligation = state.obligation();
    ExprPool pool = obligation.pool();
    Expr first = lowerWords.map(low -> pool.join(List.of(low.get(0), left))).orElse(left);
    Expr second = lowerWords.map(low -> pool.join(List.of(low.get(1), right))).orElse(right);
    comparison
        .meanings()
        .forEach(
            (relation, code) -> {
              Condition condition = Condition.valueOf(relation);
              List<Expr> operands = List.of(first, second, pool.constant(condition.asValue()));
              Expr wanted = first.compare(condition, second);
              Expr found = state.condition(code);
              Expr holds =
                  AllowedResults.isDefined(Operation.SETCC, ValueType.I1, operands)
                      .implies(found.isEqualTo(wanted));
              String subject =
                  "%s, which stands for %s after '%s'".formatted(code, relation, comparison.name());
              obligation.claim(new Obligation.Claim(subject, holds, wanted, found, Map.of()));
            });
  }
}
