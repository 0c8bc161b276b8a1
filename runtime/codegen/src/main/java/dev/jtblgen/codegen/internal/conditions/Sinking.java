package dev.jtblgen.codegen.internal.conditions;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the work that only one side of a new branch needs. */
final class Sinking {
  /** How many instructions are looked at, which keeps the time linear. */
  static final int WINDOW = 32;

  private static final Set<String> PURE =
      Set.of(
          "abs", "bswap", "ctlz", "ctpop", "cttz", "fshl", "fshr", "smax", "smin", "umax", "umin");

  private Sinking() {}

  /**
   * The instructions shortly before {@code end} that serve nothing but the uses that {@code isOwn}
   * accepts, and that could run at {@code end} instead. The last comes first.
   */
  static List<Instruction> exclusive(Instruction end, Predicate<Use> isOwn) {
    List<Instruction> found = new ArrayList<>();
    boolean isMemoryUnchanged = true;
    Instruction each = end.previous();
    for (int seen = 0; seen < WINDOW && each != null && !isBarrier(each); seen++) {
      boolean isLoad = each.is(Opcode.LOAD) && each.isSimple();
      boolean isPure = isPure(each);
      if ((isPure || (isLoad && isMemoryUnchanged))
          && !(each.type() instanceof Type.Vector)
          && each.hasUses()
          && each.useCount() <= WINDOW
          && each.uses().stream().allMatch(use -> isOwn.test(use) || found.contains(use.user()))) {
        found.add(each);
      }
      isMemoryUnchanged &= isPure || isLoad;
      each = each.previous();
    }
    return found;
  }

  /** Moves what {@link #exclusive} found, in its order. */
  static void moveBefore(List<Instruction> found, Instruction anchor) {
    for (int at = found.size() - 1; at >= 0; at--) {
      found.get(at).moveBefore(anchor);
    }
  }

  /** Sinking work past a call would keep its operands in callee-saved registers. */
  static boolean isBarrier(Instruction instruction) {
    return instruction.is(Opcode.PHI) || (instruction.isCall() && !isPure(instruction));
  }

  private static boolean isPure(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    return switch (opcode) {
      case FCMP, FNEG, FREEZE, GETELEMENTPTR, ICMP, SELECT -> true;
      case CALL -> PURE.contains(instruction.intrinsicFamily());
      default -> opcode.isBinary() || opcode.isCast();
    };
  }
}
