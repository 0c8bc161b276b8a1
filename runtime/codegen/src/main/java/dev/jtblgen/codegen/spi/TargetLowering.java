package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Synchronization;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The target-specific part of lowering a function: its calling convention and the addresses of its
 * objects. Each method appends nodes to the function's {@link Graph}.
 */
public interface TargetLowering {
  /** What goes before the number of a block in its label. */
  default String labelPrefix() {
    return "block";
  }

  /**
   * Builds what starts the function, and returns the scalars of each of its arguments. A variadic
   * function has one more: see {@link FunctionBuilder#packVariadics}.
   */
  List<List<Node>> enter(FunctionBuilder function);

  /** The address of a variable or function, in the address space of its type. */
  Node address(FunctionBuilder function, Global global);

  /**
   * How the hardware reaches a place, on a target where that is not simply by its address.
   *
   * @param pointer the value in the IR that the address came from, or null for the frame
   */
  default Place locate(FunctionBuilder function, Place place, @Nullable Value pointer) {
    return place;
  }

  /** The private address of offset 0 of the frame. */
  Node frameBase(FunctionBuilder function);

  /** Puts a function's result where its caller expects it. */
  void storeResult(FunctionBuilder function, List<Node> result);

  /** Builds a call, and returns the scalars of its result. */
  List<Node> call(FunctionBuilder function, Instruction call, List<List<Node>> arguments);

  /** Takes memory from the stack while the function runs, and returns its private address. */
  default Node allocate(FunctionBuilder function, Node bytes, long alignment) {
    return function.graph().apply(Operation.DYNAMIC_STACKALLOC, bytes, alignment);
  }

  /** Chooses the fences and the access that give an atomic instruction its ordering. */
  default AtomicSequence order(
      FunctionBuilder function, Instruction atomic, Synchronization asked) {
    return AtomicSequence.withFences(atomic, asked);
  }

  /** Ends a block that returns, on a target that has jumps. The result has been stored. */
  default void leave(FunctionBuilder function) {
    function.graph().perform(Operation.RETURN);
  }

  /** Ends a block that no thread may reach. */
  default void unreachable(FunctionBuilder function) {
    function.graph().perform(Operation.RETURN);
  }

  /** Whether the host can launch a kernel with OpenCL's global offset. */
  default boolean hasGlobalOffset() {
    return true;
  }

  /**
   * The scalars of a {@code va_arg}, on a target whose lists are not those of {@link
   * FunctionBuilder#packVariadics}.
   */
  default Optional<List<Node>> nextArgument(FunctionBuilder function, Node list, Type type) {
    return Optional.empty();
  }

  /** The scalars of an intrinsic that the target lowers itself. */
  default Optional<List<Node>> intrinsic(
      FunctionBuilder function, Instruction call, List<List<Node>> arguments) {
    return Optional.empty();
  }

  /**
   * The type of the register that a constraint of inline assembly, such as {@code r}, asks for. An
   * integer that no register holds travels as {@link AssemblyText.Registers}.
   */
  default Optional<ValueType> registerTypeFor(String constraint) {
    return Optional.empty();
  }
}
