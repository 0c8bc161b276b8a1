package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.select.InstructionSelector;
import dev.jtblgen.mc.select.Selection;

/** Counts the instructions that the patterns give for a node. */
record Costs(InstructionSelector selector, InstructionInfo instructions) {
  /** The cost of what no pattern covers. */
  static final int UNCOVERED = 100;

  /**
   * The instructions for a node, including those for constants that need a register and for the
   * {@code drafts} that the pattern does not fold. Other operands are assumed to be computed
   * already.
   */
  int of(GraphNode node, GraphNode... drafts) {
    return selector.select(node) instanceof Selection.Instruction tree
        ? ofTree(tree, drafts)
        : UNCOVERED;
  }

  private int ofTree(Selection.Instruction tree, GraphNode[] drafts) {
    InstructionDescriptor descriptor =
        tree.opcode() instanceof StandardOpcode || !instructions.contains(tree.opcode())
            ? null
            : instructions.describe(tree.opcode());
    int cost = descriptor == null ? 0 : Math.max(1, descriptor.steps().size());
    for (int at = 0; at < tree.inputs().size(); at++) {
      Selection input = tree.inputs().get(at);
      if (input instanceof Selection.Instruction nested) {
        cost += ofTree(nested, drafts);
      } else if (input instanceof GraphNode node && node.isNumber()) {
        cost += descriptor != null && takesRegister(descriptor, at) ? of(node) : 0;
      } else {
        for (GraphNode draft : drafts) {
          cost += draft.equals(input) ? of(draft, drafts) : 0;
        }
      }
    }
    return cost;
  }

  private static boolean takesRegister(InstructionDescriptor descriptor, int input) {
    int index = descriptor.outputCount() + input;
    return index < descriptor.operands().size()
        && descriptor.operands().get(index).type() instanceof OperandType.InRegister;
  }
}
