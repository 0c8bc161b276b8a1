package dev.jtblgen.mc.select;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code Expansion} records of one subtarget. Implementations are generated. */
public interface Expander {
  /** One way to compute a node from other operations. */
  interface Rule {
    /** Builds the replacement, or returns null if the rule does not match {@code node}. */
    @Nullable Node apply(Node node, NodeFactory graph);

    /** How much the rule covers, with its {@code AddedComplexity}. */
    default long complexity() {
      return 0;
    }

    /** How many nodes it makes. */
    default int cost() {
      return 0;
    }
  }

  /** A rule with what decides its place among the others. For generated code. */
  record Ranked(Rule rule, @Override long complexity, @Override int cost) implements Rule {
    @Override
    public @Nullable Node apply(Node node, NodeFactory graph) {
      return rule.apply(node, graph);
    }
  }

  /** The rules whose root is {@code operation}, best first. */
  List<Rule> rulesFor(Operation operation);

  /**
   * An expander with these rules and those of {@code base}. On a tie, this expander's rule comes
   * first.
   */
  default Expander over(Expander base) {
    Expander own = this;
    // No lambda, since each costs milliseconds at start-up.
    return new Expander() {
      @Override
      public List<Rule> rulesFor(Operation operation) {
        List<Rule> all = new ArrayList<>(base.rulesFor(operation));
        int at = 0;
        for (Rule ours : own.rulesFor(operation)) {
          while (at < all.size() && beats(all.get(at), ours)) {
            at++;
          }
          all.add(at++, ours);
        }
        return all;
      }
    };
  }

  private static boolean beats(Rule rule, Rule other) {
    return rule.complexity() == other.complexity()
        ? rule.cost() < other.cost()
        : rule.complexity() > other.complexity();
  }
}
