package dev.jtblgen.mc.select;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code Expansion} records of one subtarget. Implementations are generated. */
public interface Expander {
  /** One way to compute a node from other operations. */
  interface Rule {
    /** Builds the replacement, or returns null if the rule does not match {@code node}. */
    @Nullable Node apply(Node node, NodeFactory graph);
  }

  /** The rules whose root is {@code operation}, best first. */
  List<Rule> rulesFor(Operation operation);
}
