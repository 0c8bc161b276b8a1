package dev.jtblgen.codegen.internal.intrinsics;

import dev.jtblgen.codegen.internal.transform.Allocas;
import dev.jtblgen.codegen.internal.transform.Budget;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.verify.Verifier;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The pass that expands composite intrinsics. A module that calls none of these intrinsics loads no
 * other class of this package.
 */
public final class IntrinsicExpansion {
  /** The operations that one lane of an expansion is taken to need, at least. */
  private static final int COST_OF_A_LANE = 4;

  private IntrinsicExpansion() {}

  /** Rewrites a verified module in place. */
  public static void run(IrModule module, DataLayout layout, Budget budget) {
    Set<IrFunction> callees = new HashSet<>();
    Set<IrFunction> callers = new HashSet<>();
    for (IrFunction function : module.functions()) {
      if (function.isIntrinsic() && isComposite(nameOf(function))) {
        callees.add(function);
        for (Use use : function.uses()) {
          callers.add(use.user().block().function());
        }
      }
    }
    if (callers.isEmpty()) {
      return;
    }
    for (IrFunction function : module.functions()) {
      if (callers.contains(function)) {
        Allocas.gather(function);
        List<Instruction> calls = function.instructions(Opcode.CALL);
        // Backwards, so that splitting a block moves each instruction only once.
        Collections.reverse(calls);
        for (Instruction call : calls) {
          IrFunction callee = call.calledFunction();
          if (callee != null && callees.contains(callee)) {
            budget.spend(COST_OF_A_LANE * mostLanes(call), call.position());
            expand(nameOf(callee), new IntrinsicCall(module, layout, call));
          }
        }
        budget.measure(function);
      }
    }
    // The expansions check only the types that they depend on. Any other wrong type gives ill-typed
    // IR, which the verifier reports.
    Verifier.verify(module);
  }

  /** The family without {@code experimental.}, which later versions of LLVM have often dropped. */
  private static String nameOf(IrFunction intrinsic) {
    String family = intrinsic.intrinsicFamily();
    return family.startsWith("experimental.") ? family.substring("experimental.".length()) : family;
  }

  private static boolean isComposite(String name) {
    return switch (name) {
      case "canonicalize",
          "clmul",
          "convert.from.fp16",
          "convert.to.fp16",
          "cttz.elts",
          "fptrunc.round",
          "get.active.lane.mask",
          "get.vector.length",
          "load.relative",
          "loop.dependence.raw.mask",
          "loop.dependence.war.mask",
          "memset.pattern",
          "sshl.sat",
          "stepvector",
          "ushl.sat" ->
          true;
      default ->
          name.startsWith("vp.")
              || name.startsWith("masked.")
              || name.startsWith("constrained.")
              || (name.startsWith("vector.") && !name.startsWith("vector.reduce."))
              || name.startsWith("mul.fix", 1)
              || name.startsWith("div.fix", 1);
    };
  }

  private static long mostLanes(Instruction call) {
    long most = call.type() instanceof Type.Vector vector ? vector.length() : 1;
    for (Value operand : call.operands()) {
      most = Math.max(most, operand.type() instanceof Type.Vector vector ? vector.length() : 1);
    }
    return most;
  }

  private static void expand(String name, IntrinsicCall call) {
    Value result = new MaskedAccesses(call).expand(name);
    if (result == null) {
      result = new LaneIntrinsics(call).expand(name);
    }
    if (result == null) {
      result = new ArithmeticIntrinsics(call).expand(name);
    }
    if (result == null) {
      result = new QualifiedOperations(call).expand(name);
    }
    call.replaceWith(result);
  }
}
