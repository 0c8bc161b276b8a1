package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Intrinsics;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.List;
import java.util.Map;

/**
 * Uses the processor's estimates for functions such as {@code llvm.sin}, where the IR allows it.
 */
final class Approximations {
  private static final Map<String, String> ESTIMATES =
      Map.of(
          "sin", "sin.approx.f",
          "cos", "cos.approx.f",
          "exp2", "ex2.approx.f",
          "log2", "lg2.approx.f",
          "tanh", "tanh.approx.f32");

  private static final int FIRST_WITH_TANH = 75;

  private Approximations() {}

  static void substitute(IrModule module, int processor) {
    for (IrFunction function : module.functions()) {
      String estimate = ESTIMATES.get(Intrinsics.family(function));
      Type type = function.signature().result();
      if (estimate == null
          || (estimate.startsWith("tanh") && processor < FIRST_WITH_TANH)
          || !function.signature().parameters().equals(List.of(type))
          || !(type.scalar() instanceof Type.Floating element && element.bits() <= Float.SIZE)) {
        continue;
      }
      for (Instruction call : NvvmCalls.of(function)) {
        if (mayApproximate(call)) {
          call.replaceWith(apply(module, NvvmCalls.at(call), estimate, call.arguments().get(0)));
        }
      }
    }
  }

  private static boolean mayApproximate(Instruction call) {
    Attributes caller = call.block().function().attributes().function();
    return call.has(Flag.AFN)
        || "true".equals(caller.value("unsafe-fp-math"))
        || "true".equals(caller.value("approx-func-fp-math"));
  }

  private static Value apply(IrModule module, IrBuilder builder, String estimate, Value operand) {
    Type type = operand.type();
    if (type instanceof Type.Vector vector) {
      Value result = new Constant.Poison(vector);
      for (int lane = 0; lane < vector.length(); lane++) {
        Constant index = Constant.integer(Type.I32, lane);
        Value element = apply(module, builder, estimate, builder.extractElement(operand, index));
        result = builder.insertElement(result, element, index);
      }
      return result;
    }
    if (type.equals(Type.FLOAT)) {
      return NvvmCalls.make(module, builder, estimate, type, List.of(operand));
    }
    Value wide = apply(module, builder, estimate, builder.cast(Opcode.FPEXT, operand, Type.FLOAT));
    return builder.cast(Opcode.FPTRUNC, wide, type);
  }
}
