package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;

/**
 * Builds the nodes from which a function's instructions are selected. Only jtblgen implements this
 * interface.
 *
 * <p>A generic operation may have any type: constants are folded, and what no pattern covers is
 * rewritten or refused. A node of the target is named by the opcode of its {@code SDNode}, such as
 * {@code "StackISD::Call"}. It needs a pattern, and a register class for each of its types.
 */
public interface Graph {
  /** An integer, cut to the type's width; or the floating-point number with these bits. */
  Node constant(ValueType type, long value);

  /** The address that a name has in the output. */
  Node symbol(ValueType pointer, String name);

  /** A generic operation whose type is that of its first operand. */
  Node apply(Operation operation, Node... operands);

  /** A generic operation with a constant as its second operand. */
  Node apply(Operation operation, Node left, long right);

  /** A comparison with a constant, which gives an {@code i1}. */
  Node compare(Condition condition, Node left, long right);

  /** One of two values, as the {@code i1} {@code test} decides. */
  Node select(Node test, Node ifTrue, Node ifFalse);

  /** An integer truncated to {@code type}, or widened to it by {@code extension}. */
  Node resize(Node value, ValueType type, Operation extension);

  /** The bits of a value as another type of the same size. */
  Node bitcast(Node value, ValueType type);

  /** The integer with the bits of a value. */
  Node bitsOf(Node value);

  /** A generic operation that gives no value. */
  void perform(Operation operation, Node... operands);

  /** A node of the target that gives no value. It runs in its place among the other effects. */
  void perform(String name, Node... operands);

  /** A node of the target that gives a value. It runs in its place, even if the value is unused. */
  Node perform(String name, ValueType type, Node... operands);

  /** A node of the target whose value depends only on its operands. It may be shared or dropped. */
  Node compute(String name, ValueType type, Node... operands);

  /** An error, for the caller to throw, at the place in the IR that is being lowered. */
  IrException refuse(String reason);
}
