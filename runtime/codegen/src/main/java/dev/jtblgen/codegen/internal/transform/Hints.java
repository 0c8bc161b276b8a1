package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Value;
import org.jspecify.annotations.Nullable;

/** Removes the intrinsics that only inform an optimizer or a debugger, and unused assembly. */
final class Hints {
  private Hints() {}

  /** The markers of lifetimes are left to {@link Lifetimes}. */
  static void remove(IrFunction function) {
    for (Instruction call : function.instructions(Opcode.CALL)) {
      Value replacement = replacement(call, call.intrinsicFamily());
      if (replacement != null && replacement.type().equals(call.type())) {
        call.replaceWith(replacement);
      } else if (!call.hasUses() && Effects.isAssemblyWithoutEffects(call)) {
        call.erase();
      }
    }
  }

  private static @Nullable Value replacement(Instruction call, String family) {
    return switch (family) {
      case "assume",
          "experimental.noalias.scope.decl",
          "invariant.start",
          "invariant.end",
          "var.annotation",
          "codeview.annotation",
          "dbg.declare",
          "dbg.value",
          "dbg.label",
          "dbg.assign",
          "sideeffect",
          "donothing",
          "prefetch",
          "pseudoprobe",
          "pcmarker",
          "experimental.convergence.anchor",
          "experimental.convergence.entry",
          "experimental.convergence.loop",
          "fake.use" ->
          new Constant.Undef(call.type());
      case "expect",
          "expect.with.probability",
          "annotation",
          "ptr.annotation",
          "launder.invariant.group",
          "strip.invariant.group",
          "threadlocal.address",
          "preserve.static.offset",
          "ssa.copy" ->
          call.operandCount() > 1 ? call.operand(1) : null;
      case "allow.runtime.check", "allow.ubsan.check", "experimental.widenable.condition" ->
          Constant.TRUE;
      // A function that asks for a sanitizer is refused.
      case "allow.sanitize.address",
          "allow.sanitize.hwaddress",
          "allow.sanitize.memory",
          "allow.sanitize.thread" ->
          Constant.FALSE;
      case "type.test", "public.type.test" -> isOnlyAssumed(call) ? Constant.TRUE : null;
      case "is.constant" ->
          call.operand(1) instanceof Constant.Int ? Constant.TRUE : Constant.FALSE;
      // "Unknown" is 0 when the least size is asked for, and -1 for the greatest.
      case "objectsize" ->
          Constant.integer(call.type(), call.operand(2).equals(Constant.TRUE) ? 0 : -1);
      default -> null;
    };
  }

  /** Any other use of a test of a type guards control flow, and needs a linker that lowers it. */
  private static boolean isOnlyAssumed(Instruction test) {
    return test.uses().stream().allMatch(use -> use.user().intrinsicFamily().equals("assume"));
  }
}
