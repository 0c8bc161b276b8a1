package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds and makes calls of intrinsics. */
final class NvvmCalls {
  static final String PREFIX = "llvm.nvvm.";

  private NvvmCalls() {}

  /** The direct calls of a function. */
  static List<Instruction> of(IrFunction callee) {
    List<Instruction> calls = new ArrayList<>();
    for (Use use : callee.uses()) {
      Instruction user = use.user();
      if (use.index() == 0 && user.is(Opcode.CALL) && user.signature().equals(callee.signature())) {
        calls.add(user);
      }
    }
    return calls;
  }

  /**
   * The calls of the intrinsics whose names start with {@code llvm.nvvm.} and then {@code start}.
   */
  static List<Instruction> startingWith(IrModule module, String start) {
    List<Instruction> calls = new ArrayList<>();
    for (IrFunction function : module.functions()) {
      if (function.name().startsWith(PREFIX) && name(function).startsWith(start)) {
        calls.addAll(of(function));
      }
    }
    return calls;
  }

  /** What follows {@code llvm.nvvm.} in a function's name; empty if it has another name. */
  static String name(IrFunction function) {
    return function.name().startsWith(PREFIX) ? function.name().substring(PREFIX.length()) : "";
  }

  /** Whether a function is an intrinsic of the tensor cores. */
  static boolean isMatrix(IrFunction function) {
    String name = name(function);
    return switch (name.substring(0, name.indexOf('.') + 1)) {
      case "ldmatrix.", "mma.", "movmatrix.", "stmatrix.", "tcgen05.", "wgmma.", "wmma." -> true;
      default -> false;
    };
  }

  /** Frees the name of an intrinsic whose calls are about to get other types. */
  static void freeName(IrFunction function) {
    function.setName(function.name().concat(".old"));
  }

  /** The name of the intrinsic that a value is the result of; empty if it is none. */
  static String name(Value value) {
    IrFunction callee =
        value instanceof Instruction call && call.is(Opcode.CALL) ? call.calledFunction() : null;
    return callee == null ? "" : name(callee);
  }

  /** Calls {@code llvm.nvvm.name}, and declares it if need be. */
  static Instruction make(
      IrModule module, IrBuilder builder, String name, Type result, List<Value> arguments) {
    return builder.call(module, PREFIX + name, result, arguments);
  }

  /**
   * A value without its casts and its all-zero {@code getelementptr}s, none of which change the
   * address or handle.
   */
  static Value stripped(Value value) {
    Value current = value;
    // In unreachable code, casts may go round in a circle.
    for (Set<Value> seen = new HashSet<>(); seen.add(current); ) {
      if (current instanceof Instruction step && isIdentity(step.opcode(), step.operands())) {
        current = step.operand(0);
      } else if (current instanceof Constant.Expression step
          && isIdentity(step.opcode(), step.operands())) {
        current = step.operands().get(0);
      }
    }
    return current;
  }

  private static boolean isIdentity(Opcode opcode, List<? extends Value> operands) {
    return switch (opcode) {
      case ADDRSPACECAST, BITCAST, PTRTOINT -> true;
      case GETELEMENTPTR ->
          operands.stream()
              .skip(1)
              .allMatch(it -> it instanceof Constant.Int step && step.isZero());
      default -> false;
    };
  }

  /** Casts a pointer to an address space, unless the pointer is already in that space. */
  static Value inSpace(IrBuilder builder, Value pointer, int space) {
    Type wanted = new Type.Pointer(space);
    return pointer.type().equals(wanted)
        ? pointer
        : builder.cast(Opcode.ADDRSPACECAST, pointer, wanted);
  }
}
