package dev.jtblgen.model.internal.pattern;

import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;

/**
 * The checked patterns and expansions of a target, each in name order.
 *
 * @param predicates the Java condition of each predicate that they use, by name
 */
public record SelectionModel(
    List<Rule<Result>> patterns,
    List<Rule<Replacement>> expansions,
    SortedMap<String, String> predicates) {

  /**
   * A tree to match, and what it becomes.
   *
   * @param name stable and unique among the rules of its kind
   * @param source the left-hand side, for a comment
   * @param target the right-hand side, for a comment
   * @param complexity how much it covers
   * @param cost how many instructions or nodes it makes
   */
  public record Rule<T>(
      String name,
      String source,
      String target,
      List<String> predicates,
      Match match,
      T result,
      long complexity,
      int cost) {

    /** The order in which rules are tried. It depends on their content, never on their place. */
    public static final Comparator<Rule<?>> BEST_FIRST =
        Comparator.<Rule<?>>comparingLong(rule -> -rule.complexity())
            .thenComparingInt(Rule::cost)
            .thenComparingInt(rule -> -rule.predicates().size())
            .thenComparing(Rule::name);

    Rule<T> named(String newName) {
      return new Rule<>(newName, source, target, predicates, match, result, complexity, cost);
    }
  }
}
