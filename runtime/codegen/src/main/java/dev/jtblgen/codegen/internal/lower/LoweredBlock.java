package dev.jtblgen.codegen.internal.lower;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.ir.Position;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of one IR block, before its branch is added.
 *
 * @param condition for a block with two successors, whether it goes to the first; for an {@code
 *     indirectbr}, the address
 * @param position that of its terminator
 */
record LoweredBlock(GraphBlock body, @Nullable GraphNode condition, Position position) {}
