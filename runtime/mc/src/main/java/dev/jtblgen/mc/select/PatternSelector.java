package dev.jtblgen.mc.select;

import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A selector that reports the complexity of its match, so that another selector can extend it.
 * Subclasses are generated.
 */
public abstract class PatternSelector implements InstructionSelector {
  /** For generated code. */
  protected PatternSelector() {}

  /** The best pattern whose root is {@code root}, or null if none matches. */
  protected abstract @Nullable PatternMatch best(Node root);

  @Override
  public final @Nullable Selection select(Node node) {
    PatternMatch match = best(node);
    return match == null ? null : match.result();
  }

  /**
   * A selector with these patterns and those of {@code base}. On a tie, this selector's pattern
   * wins.
   */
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

  /** Whether an operand is one of these registers itself, and not a value that is copied there. */
  protected static boolean isIn(Selection operand, Register... registers) {
    for (Register register : registers) {
      if (operand instanceof Node node && node.isRegister(register)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a value is computed only to be put in one of these registers. */
  protected static boolean goesTo(Node root, Register... registers) {
    for (Register register : registers) {
      if (root.isWrittenTo(register)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an operand is the constant that a zero register holds. */
  protected static boolean isZero(Selection operand) {
    return operand instanceof Node node && node.isConstant(0);
  }

  /**
   * Matches an intrinsic that is one instruction with the same operands in the same order.
   *
   * @param isAvailable whether the subtarget has the instruction
   */
  protected static @Nullable PatternMatch row(
      Node root,
      boolean isAvailable,
      int complexity,
      Opcode opcode,
      PatternLeaf result,
      PatternLeaf... operands) {
    return isAvailable && result.accepts(root)
        ? match(root, complexity, opcode, operands, List.of())
        : null;
  }

  /**
   * The same for all the intrinsics whose names fit a template. The instruction's last operands say
   * which alternatives the name has.
   */
  protected static @Nullable PatternMatch row(
      Node root,
      String template,
      boolean isAvailable,
      int complexity,
      Opcode opcode,
      PatternLeaf result,
      PatternLeaf... operands) {
    List<Selection> choices = new ArrayList<>();
    return isAvailable
            && result.accepts(root)
            && NameTemplate.matches(template, root.name(), choices)
        ? match(root, complexity, opcode, operands, choices)
        : null;
  }

  private static @Nullable PatternMatch match(
      Node root, int complexity, Opcode opcode, PatternLeaf[] leaves, List<Selection> choices) {
    List<Selection> inputs = new ArrayList<>();
    int index = 0;
    for (PatternLeaf leaf : leaves) {
      for (int end = index + leaf.count(); index < end; index++) {
        if (index >= root.operandCount() || !leaf.accepts(root.operand(index))) {
          return null;
        }
        leaf.addOperands(root.operand(index), inputs);
      }
    }
    inputs.addAll(choices);
    return index == root.operandCount()
        ? new PatternMatch(complexity, new Selection.Instruction(opcode, List.copyOf(inputs)))
        : null;
  }
}
