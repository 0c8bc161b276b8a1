package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a row of a {@link PatternSelector} asks of a result or an operand. For generated code. */
public sealed interface PatternLeaf {
  /** Whether the node will do. */
  boolean accepts(Node node);

  /** What the leaf adds to the complexity of its pattern. */
  int complexity();

  /** Adds the operands of the instruction that stand for the node. */
  default void addOperands(Node node, List<Selection> operands) {
    operands.add(node);
  }

  /** Any node of a type; with no type, any node at all. */
  record Value(@Nullable ValueType type) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return type == null || node.hasType(type);
    }

    @Override
    public int complexity() {
      return 0;
    }
  }

  /** An integer constant. */
  record Constant(ValueType type) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return node.is(Operation.CONSTANT) && node.hasType(type);
    }

    @Override
    public int complexity() {
      return PatternSelector.NODE_COMPLEXITY;
    }
  }

  /** An address, which {@link AddressingModes#baseOffset} splits in two. */
  record Address(long least, long most, boolean symbolBase) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return true;
    }

    @Override
    public int complexity() {
      return 2 * PatternSelector.NODE_COMPLEXITY;
    }

    @Override
    public void addOperands(Node node, List<Selection> operands) {
      operands.addAll(AddressingModes.baseOffset(node, least, most, symbolBase));
    }
  }
}
