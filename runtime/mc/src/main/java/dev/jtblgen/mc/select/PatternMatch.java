package dev.jtblgen.mc.select;

import dev.jtblgen.mc.instruction.StandardOpcode;

/**
 * What a pattern made of a node. For generated code.
 *
 * @param complexity how much the pattern covers, with its {@code AddedComplexity}
 */
public record PatternMatch(long complexity, Selection result) {
  /** The pattern that covers more wins, and then the one that makes fewer instructions. */
  boolean beats(PatternMatch other) {
    return complexity == other.complexity
        ? cost(result) < cost(other.result)
        : complexity > other.complexity;
  }

  private static int cost(Selection tree) {
    if (!(tree instanceof Selection.Instruction instruction)) {
      return 0;
    }
    int cost = instruction.opcode() instanceof StandardOpcode ? 0 : 1;
    for (Selection input : instruction.inputs()) {
      cost += cost(input);
    }
    return cost;
  }
}
