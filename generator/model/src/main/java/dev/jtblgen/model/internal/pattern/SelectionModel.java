package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.model.internal.common.Layer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The checked patterns and expansions of a target, each in name order.
 *
 * @param predicates the Java condition of each predicate that they use, by name
 * @param omitsStandard whether the expansions lack {@link Layer#STANDARD}, because that layer is
 *     the bundled library's, which the runtime has in compiled form
 */
public record SelectionModel(
    List<Rule<Result>> patterns,
    List<Rule<Replacement>> expansions,
    SortedMap<String, String> predicates,
    boolean omitsStandard) {

  /** The rules of some layers. */
  public SelectionModel only(Predicate<Layer> isWanted) {
    return new SelectionModel(
        patterns.stream().filter(rule -> isWanted.test(rule.layer())).toList(),
        expansions.stream().filter(rule -> isWanted.test(rule.layer())).toList(),
        predicates,
        omitsStandard);
  }

  /**
   * The standard expansions with blank names, for comparing. A target's rule may have taken one of
   * their names.
   */
  public Set<Rule<Replacement>> unnamedStandard() {
    return expansions.stream()
        .filter(rule -> rule.layer() == Layer.STANDARD)
        .map(rule -> rule.named("", rule.key()))
        .collect(Collectors.toSet());
  }

  /**
   * An operand that must be one of some registers already, as no value can be put there.
   *
   * @param input where it comes from; empty for the value of the whole pattern
   * @param takesZero whether the constant 0 will do as well
   */
  public record FixedOperand(Optional<Result> input, List<String> registers, boolean takesZero) {}

  /**
   * A tree to match, and what it becomes.
   *
   * @param name made of the rule's words, and unique among the rules of its kind
   * @param key a digest of its content, which only breaks ties
   * @param source the left-hand side, for a comment
   * @param target the right-hand side, for a comment
   * @param complexity its score, which grows with the nodes that it matches
   * @param cost how many instructions or nodes it makes
   * @param isNarrowed whether an {@code imm} with no predicate matches only what its operand holds
   */
  public record Rule<T>(
      String name,
      String key,
      Layer layer,
      String source,
      String target,
      List<String> predicates,
      Match match,
      T result,
      long complexity,
      int cost,
      List<FixedOperand> fixed,
      boolean isNarrowed) {
    /** The order in which rules are tried. Within a layer it depends on their content alone. */
    public static final Comparator<Rule<?>> BEST_FIRST =
        Comparator.<Rule<?>>comparingLong(rule -> -rule.complexity())
            .thenComparingInt(Rule::cost)
            .thenComparing(Rule::layer, Comparator.reverseOrder())
            .thenComparingInt(rule -> -rule.predicates().size())
            .thenComparing(rule -> !rule.isNarrowed())
            .thenComparing(Rule::key);

    Rule<T> named(String newName, String newKey) {
      return new Rule<>(
          newName,
          newKey,
          layer,
          source,
          target,
          predicates,
          match,
          result,
          complexity,
          cost,
          fixed,
          isNarrowed);
    }

    /**
     * A rule that requires certain registers is tried before an otherwise equal rule that takes
     * any.
     */
    Rule<T> requiring(List<FixedOperand> operands, boolean narrowsConstant) {
      long raised = complexity + (operands.isEmpty() ? 0 : 1);
      return new Rule<>(
          name,
          key,
          layer,
          source,
          target,
          predicates,
          match,
          result,
          raised,
          cost,
          operands,
          narrowsConstant);
    }
  }
}
