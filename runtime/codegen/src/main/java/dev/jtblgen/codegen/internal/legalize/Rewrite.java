package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import org.jspecify.annotations.Nullable;

/** A way to rebuild a node. It gives null if it does not apply. */
interface Rewrite {
  @Nullable GraphNode apply(GraphNode draft);
}
