package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.analysis.FloatOperations;
import java.util.Set;

/** What instructions do besides giving their result. */
public final class Effects {
  /** Hand-written IR seldom repeats the attributes of intrinsics. */
  private static final Set<String> PURE_INTRINSICS =
      Set.of(
          """
          abs bitreverse bswap ceil copysign ctlz ctpop cttz fabs floor fma fmuladd fshl fshr \
          is.fpclass maximum maxnum minimum minnum nearbyint rint round roundeven sadd.sat scmp \
          smax smin sqrt ssub.sat trunc uadd.sat ucmp umax umin usub.sat\
          """
              .split(" "));

  private Effects() {}

  /** Whether the result depends on the operands alone, and nothing else happens. */
  static boolean isPure(Instruction instruction) {
    return switch (instruction.opcode()) {
      case ALLOCA, LOAD, STORE, FENCE, CMPXCHG, ATOMICRMW, VA_ARG, LANDINGPAD -> false;
      case CALL -> isPureCall(instruction);
      default -> !instruction.opcode().isTerminator();
    };
  }

  private static boolean isPureCall(Instruction call) {
    IrFunction callee = call.calledFunction();
    boolean noMemory = call.hasAttribute("readnone") || statesNoMemory(call.attributes());
    if (callee == null || !call.bundles().isEmpty()) {
      return noMemory && isAssemblyWithoutEffects(call);
    }
    noMemory |= statesNoMemory(callee.attributes());
    if (callee.isIntrinsic()) {
      // Old files mark even a read of the clock as readnone, but never as speculatable or
      // memory(none).
      return (noMemory && callee.hasAttribute("speculatable"))
          || (statesNoMemory(callee.attributes()) && callee.hasAttribute("willreturn"))
          || PURE_INTRINSICS.contains(callee.intrinsicFamily());
    }
    for (Attributes parameter : call.attributes().parameters()) {
      // The copy reads memory, whatever the callee does.
      noMemory &= !parameter.has("byval");
    }
    return noMemory && call.hasAttribute("willreturn");
  }

  private static boolean statesNoMemory(CallAttributes attributes) {
    return "none".equals(attributes.function().value("memory"));
  }

  static boolean isPureIntrinsic(String family) {
    return PURE_INTRINSICS.contains(family);
  }

  /** As in LLVM, assembly that has no output is taken to have effects. */
  static boolean isAssemblyWithoutEffects(Instruction instruction) {
    return instruction.is(Opcode.CALL)
        && instruction.callee() instanceof InlineAsm assembly
        && instruction.type() != Type.VOID
        && !assembly.hasSideEffects()
        && !assembly.constraints().contains("~{memory}")
        && !assembly.constraints().contains("*");
  }

  /** Whether the instruction may go if nothing uses its result. */
  static boolean isRemovable(Instruction instruction) {
    return instruction.is(Opcode.ALLOCA)
        || (instruction.is(Opcode.LOAD) && instruction.isSimple())
        || isPure(instruction)
        || isAssemblyWithoutEffects(instruction);
  }

  /**
   * Whether the sign and payload of a NaN that an instruction gives are never seen. Arithmetic may
   * give any NaN for one that it takes.
   */
  public static boolean hidesNaNPayload(Instruction instruction) {
    if (instruction.has(Flag.NNAN)) {
      return true;
    }
    for (Use use : instruction.uses()) {
      Instruction user = use.user();
      boolean isOfTarget = user.isCall() && !isPureIntrinsic(user.intrinsicFamily());
      if (!FloatOperations.computes(user) || isOfTarget) {
        return false;
      }
    }
    return true;
  }
}
