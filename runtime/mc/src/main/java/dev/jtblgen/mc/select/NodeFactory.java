package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import java.math.BigInteger;

/** Makes the nodes of an expansion. For generated code; only jtblgen implements it. */
public interface NodeFactory {
  /** An operation on {@code operands}. */
  Node node(Operation operation, ValueType type, Node... operands);

  /** An intrinsic or a target node. */
  Node named(String name, ValueType type, Node... operands);

  /** An integer, cut to the type's width; for a floating-point type, the number with those bits. */
  Node constant(ValueType type, BigInteger value);

  /** The same for a value that is sign-extended from 64 bits. */
  default Node constant(ValueType type, long value) {
    return constant(type, BigInteger.valueOf(value));
  }

  /** The last operand of a {@code setcc}. */
  Node condition(Condition condition);

  /** The last operand of a {@code sext_inreg}. */
  Node valueType(ValueType type);
}
