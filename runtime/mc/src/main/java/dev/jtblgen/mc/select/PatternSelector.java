package dev.jtblgen.mc.select;

import dev.jtblgen.mc.instruction.Opcode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A selector that knows how good its choice is, so that another can extend it. Generated. */
public abstract class PatternSelector implements InstructionSelector {
  static final int NODE_COMPLEXITY = 3;

  /** For generated code. */
  protected PatternSelector() {}

  /** The best pattern whose root is {@code root}, or null if none matches. */
  protected abstract @Nullable PatternMatch best(Node root);

  @Override
  public final @Nullable Selection select(Node node) {
    PatternMatch match = best(node);
    return match == null ? null : match.result();
  }

  /** A selector with these patterns and those of {@code base}. Of two equally good, ours wins. */
  public final PatternSelector over(PatternSelector base) {
    PatternSelector own = this;
    return new PatternSelector() {
      @Override
      protected @Nullable PatternMatch best(Node root) {
        PatternMatch ours = own.best(root);
        PatternMatch theirs = base.best(root);
        return ours == null || (theirs != null && theirs.beats(ours)) ? theirs : ours;
      }
    };
  }

  /**
   * Matches an intrinsic that is one instruction with the same operands in the same order.
   *
   * @param isAvailable whether the subtarget has the instruction
   */
  protected static @Nullable PatternMatch row(
      Node root, boolean isAvailable, Opcode opcode, PatternLeaf result, PatternLeaf... operands) {
    if (!isAvailable || root.operandCount() != operands.length || !result.accepts(root)) {
      return null;
    }
    List<Selection> inputs = new ArrayList<>();
    int complexity = NODE_COMPLEXITY;
    for (int index = 0; index < operands.length; index++) {
      if (!operands[index].accepts(root.operand(index))) {
        return null;
      }
      operands[index].addOperands(root.operand(index), inputs);
      complexity += operands[index].complexity();
    }
    return new PatternMatch(complexity, new Selection.Instruction(opcode, List.copyOf(inputs)));
  }
}
