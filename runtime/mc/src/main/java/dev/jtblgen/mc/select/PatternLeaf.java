package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a row of a {@link PatternSelector} asks of a result or an operand. For generated code. */
public sealed interface PatternLeaf {
  /** Whether the node matches. */
  boolean accepts(Node node);

  /** Adds the operands of the instruction that stand for the node. */
  default void addOperands(Node node, List<Selection> operands) {
    operands.add(node);
  }

  /** How many of the intrinsic's operands the leaf stands for. */
  default int count() {
    return 1;
  }

  /** This leaf for several operands in a row. */
  default PatternLeaf times(int count) {
    return new Repeated(this, count);
  }

  /** This leaf for an operand that the instruction does not take. */
  default PatternLeaf unused() {
    return new Unused(this);
  }

  /** This leaf for the integer {@code value} alone. */
  default PatternLeaf of(long value) {
    return new Literal(this, value);
  }

  /** Any node of a type; with no type, any node at all. */
  record Value(@Nullable ValueType type) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return type == null || node.hasType(type);
    }
  }

  /** An integer constant. */
  record Constant(ValueType type) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return node.is(Operation.CONSTANT) && node.hasType(type);
    }
  }

  /** See {@link #of}. */
  record Literal(PatternLeaf any, long value) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return node.isConstant(value) && any.accepts(node);
    }
  }

  /** An address, which {@link AddressingModes#baseOffset} splits in two. */
  record Address(long least, long most, boolean symbolBase) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return true;
    }

    @Override
    public void addOperands(Node node, List<Selection> operands) {
      operands.addAll(AddressingModes.baseOffset(node, least, most, symbolBase));
    }
  }

  /** See {@link #times}. */
  record Repeated(PatternLeaf each, @Override int count) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return each.accepts(node);
    }

    @Override
    public void addOperands(Node node, List<Selection> operands) {
      each.addOperands(node, operands);
    }
  }

  /** See {@link #unused}. */
  record Unused(PatternLeaf test) implements PatternLeaf {
    @Override
    public boolean accepts(Node node) {
      return test.accepts(node);
    }

    @Override
    public void addOperands(Node node, List<Selection> operands) {}
  }
}
