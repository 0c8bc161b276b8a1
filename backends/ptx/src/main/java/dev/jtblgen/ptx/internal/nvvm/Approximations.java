package dev.jtblgen.ptx.internal.nvvm;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Uses the {@code .approx} instructions for division and for functions such as {@code llvm.sin},
 * where the IR's fast-math flags allow that.
 */
final class Approximations {
  private static final Map<String, String> ESTIMATES =
      Map.of(
          "sin", "sin.approx.f",
          "cos", "cos.approx.f",
          "exp2", "ex2.approx.f",
          "sqrt", "sqrt.approx.f",
          "log2", "lg2.approx.f",
          "tanh", "tanh.approx.f32");

  private static final Attributes PURE = Attributes.of("readnone", "speculatable");
  private static final int FIRST_WITH_TANH = 75;

  private Approximations() {}

  static void substitute(IrModule module, int processor) {
    for (IrFunction function : module.functions()) {
      String estimate = ESTIMATES.get(function.intrinsicFamily());
      Type type = function.signature().result();
      if (estimate == null
          || (estimate.startsWith("tanh") && processor < FIRST_WITH_TANH)
          || !function.signature().parameters().equals(List.of(type))
          || !(type.scalar() instanceof Type.Floating element && element.bits() <= Float.SIZE)) {
        continue;
      }
      for (Instruction call : NvvmCalls.of(function)) {
        if (mayApproximate(call)) {
          call.replaceWith(
              apply(module, IrBuilder.before(call), inModeOf(call, estimate), call.arguments()));
        }
      }
    }
    for (IrFunction function : module.functions()) {
      for (Instruction each : function.instructions(Opcode.FDIV)) {
        if (each.has(Flag.AFN) && each.type().scalar().equals(Type.FLOAT)) {
          each.replaceWith(divide(module, each));
        }
      }
    }
  }

  private static Value divide(IrModule module, Instruction quotient) {
    IrBuilder builder = IrBuilder.before(quotient);
    Value one = Constant.splat(quotient.type(), Constant.Floating.of(1f));
    boolean isReciprocal = quotient.operand(0).equals(one);
    if (!quotient.has(Flag.ARCP) && !isReciprocal) {
      return apply(module, builder, inModeOf(quotient, "div.approx.f"), quotient.operands());
    }
    Value divisor = quotient.operand(1);
    Value inverse =
        divisor instanceof Instruction root
                && NvvmCalls.name(root).equals(inModeOf(quotient, "sqrt.approx.f"))
            ? apply(module, builder, inModeOf(quotient, "rsqrt.approx.f"), root.arguments())
            : apply(module, builder, inModeOf(quotient, "rcp.approx.f"), List.of(divisor));
    if (isReciprocal) {
      return inverse;
    }
    Instruction product = builder.binary(Opcode.FMUL, quotient.operand(0), inverse);
    product.setFlags(quotient.flags());
    if (FlushToZero.isMarked(quotient)) {
      FlushToZero.mark(product);
    }
    return product;
  }

  private static String inModeOf(Instruction operation, String estimate) {
    return FlushToZero.isMarked(operation) ? estimate.replace(".f", ".ftz.f") : estimate;
  }

  static boolean mayApproximate(Instruction call) {
    Attributes caller = call.block().function().attributes().function();
    return call.has(Flag.AFN)
        || "true".equals(caller.value("unsafe-fp-math"))
        || "true".equals(caller.value("approx-func-fp-math"));
  }

  private static Value apply(
      IrModule module, IrBuilder builder, String estimate, List<Value> operands) {
    Type type = operands.get(0).type();
    if (type instanceof Type.Vector vector) {
      Value result = new Constant.Poison(vector);
      for (int lane = 0; lane < vector.length(); lane++) {
        Constant index = Constant.integer(Type.I32, lane);
        List<Value> elements = new ArrayList<>(operands);
        elements.replaceAll(operand -> builder.extractElement(operand, index));
        result = builder.insertElement(result, apply(module, builder, estimate, elements), index);
      }
      return result;
    }
    if (type.equals(Type.FLOAT)) {
      Instruction call = NvvmCalls.make(module, builder, estimate, type, operands);
      // Marking the intrinsic as pure lets the optimizer remove repeated and unused calls.
      IrFunction callee = requireNonNull(call.calledFunction());
      callee.setAttributes(callee.attributes().withFunction(PURE));
      return call;
    }
    List<Value> wide = new ArrayList<>(operands);
    wide.replaceAll(operand -> builder.cast(Opcode.FPEXT, operand, Type.FLOAT));
    return builder.cast(Opcode.FPTRUNC, apply(module, builder, estimate, wide), type);
  }
}
