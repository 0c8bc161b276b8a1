package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the calls after which a function does nothing but return. */
public final class TailPositions {
  private TailPositions() {}

  /** The {@code ret} right after a call, if it returns the call's result or nothing of use. */
  public static @Nullable Instruction returnAfter(Instruction call) {
    Instruction next = call.next();
    return next != null
            && next.is(Opcode.RET)
            && (next.operandCount() == 0 || isResultOf(call, next.operand(0)))
        ? next
        : null;
  }

  private static boolean isResultOf(Instruction call, Value value) {
    return value.equals(call) || value instanceof Constant.Poison;
  }

  /** Gives a call that is followed by a jump to a shared {@code ret} a {@code ret} of its own. */
  public static void copyReturns(IrFunction function) {
    boolean changed = false;
    for (Instruction exit : function.instructions(Opcode.RET)) {
      BasicBlock shared = exit.block();
      if (!exit.equals(shared.firstNonPhi())) {
        continue;
      }
      for (BasicBlock from : List.copyOf(shared.predecessors())) {
        changed |= copyReturn(exit, from);
      }
    }
    if (changed) {
      UnreachableBlocks.remove(function);
    }
  }

  private static boolean copyReturn(Instruction exit, BasicBlock from) {
    Instruction jump = from.terminator();
    Instruction call = jump.previous();
    if (!jump.is(Opcode.BR)
        || jump.operandCount() > 1
        || call == null
        || !call.is(Opcode.CALL)
        || !call.intrinsicFamily().isEmpty()) {
      return false;
    }
    Value result = exit.operandCount() == 0 ? null : exit.operand(0);
    if (result instanceof Instruction phi
        && phi.is(Opcode.PHI)
        && phi.block().equals(exit.block())) {
      result = phi.incomingValueFor(from);
    }
    if (result != null && !isResultOf(call, result)) {
      return false;
    }
    for (Instruction phi : exit.block().phis()) {
      phi.removeIncoming(phi.incomingIndex(from));
    }
    jump.erase();
    IrBuilder builder = new IrBuilder(from);
    builder.setPosition(exit.position());
    if (result == null) {
      builder.returnVoid();
    } else {
      builder.returnValue(result);
    }
    return true;
  }
}
