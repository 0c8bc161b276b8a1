package dev.jtblgen.codegen.internal.admit;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.analysis.FloatOperations;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says whether an attribute has any effect on the global that has it. */
final class AttributeRelevance {
  private AttributeRelevance() {}

  /** {@code owner} is null for a call, a parameter or a result. */
  static boolean holds(Fate.When when, @Nullable Global owner) {
    if (when == Fate.When.ALWAYS) {
      return true;
    }
    if (owner == null || owner.isDeclaration()) {
      return false;
    }
    if (when == Fate.When.DEFINED || !(owner instanceof IrFunction function)) {
      return true;
    }
    for (Instruction each : function.instructions()) {
      if (when == Fate.When.COMPUTES_WITH_FLOATS
          ? FloatOperations.computes(each)
          : each.is(Opcode.ALLOCA) && needsProtector(each, when == Fate.When.EXPOSES_STACK)) {
        return true;
      }
    }
    return false;
  }

  private static boolean needsProtector(Instruction alloca, boolean isStrong) {
    if (!(alloca.operand(0) instanceof Constant.Int count && count.unsignedLong() == 1)
        || hasArray(alloca.elementType(), new HashSet<>())) {
      return true;
    }
    for (Use use : isStrong ? alloca.uses() : List.<Use>of()) {
      Instruction user = use.user();
      if (use.index() != user.pointerIndex() && !user.intrinsicFamily().startsWith("lifetime.")) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasArray(Type type, Set<Type> seen) {
    return type instanceof Type.Array
        || (type instanceof Type.Struct struct
            && seen.add(struct)
            && struct.fields().stream().anyMatch(field -> hasArray(field, seen)));
  }
}
