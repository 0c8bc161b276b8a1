package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Node;
import java.util.List;

/**
 * A function while it is lowered from IR to a graph. Only jtblgen implements this interface.
 *
 * <p>A value of the IR is a list of scalars: one node for a number or a pointer, and one for each
 * lane of a vector and each number in an aggregate.
 */
public interface FunctionBuilder {
  /** The function in the IR. */
  IrFunction function();

  /** The module's types and address spaces, as the target sees them. */
  ModuleLayout layout();

  /** Appends nodes to the block that is being lowered. */
  Graph graph();

  /** The function's private memory, which starts at {@link TargetLowering#frameBase}. */
  Region frame();

  /** The place in the IR that is being lowered. */
  Position position();

  /** The space that a type of pointer points into. */
  AddressSpace spaceOf(Type pointer);

  /**
   * The node of a number or a pointer: a constant, a global, or a value that is lowered already.
   */
  Node scalar(Value value);

  /** Converts an address to or from a generic one. */
  Node cast(Node address, AddressSpace from, AddressSpace to);

  /** The memory that a pointer of the IR points to. */
  Place placeOf(Value pointer, long alignment, boolean isVolatile);

  /** Loads a value of any type, and returns its scalars. */
  List<Node> load(Type type, Place from);

  /** Loads one scalar, at its offset from the place. */
  Node load(ModuleLayout.Part part, Place from);

  /** Stores a value of any type. */
  void store(Type type, List<Node> scalars, Place to);

  /** Stores one scalar, at an offset from the place. */
  void store(Node value, long offset, Place to);

  /**
   * The scalars of a parameter that lies in memory at {@code source}. A {@code byval} parameter is
   * copied to the frame, and its scalar is the address of the copy.
   */
  List<Node> receive(Type type, Attributes attributes, Place source);

  /** Stores an argument at {@code target}. For a {@code byval} argument, copies its pointee. */
  void pass(Type type, Attributes attributes, List<Node> value, Place target);

  /**
   * Stores the arguments after a call's fixed ones in the frame, each with its natural alignment,
   * and returns their address. The callee takes that address as one more argument.
   */
  Node packVariadics(Instruction call, List<List<Node>> arguments);
}
