package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import java.util.List;

/** Removes the instructions that no effect depends on, cycles of phis included. */
public final class DeadCode {
  private DeadCode() {}

  public static void remove(IrFunction function) {
    List<Instruction> instructions = function.instructions();
    boolean[] isLive = new boolean[function.numberLimit()];
    Instruction[] work = new Instruction[instructions.size()];
    int waiting = 0;
    int liveCount = 0;
    for (Instruction instruction : instructions) {
      if (!Effects.isRemovable(instruction)) {
        isLive[instruction.number()] = true;
        work[waiting++] = instruction;
      }
    }
    for (; waiting > 0; liveCount++) {
      Instruction user = work[--waiting];
      for (int i = 0; i < user.operandCount(); i++) {
        if (user.operand(i) instanceof Instruction operand
            && operand.isAttached()
            && !isLive[operand.number()]) {
          isLive[operand.number()] = true;
          work[waiting++] = operand;
        }
      }
    }
    if (liveCount < instructions.size()) {
      for (Instruction instruction : instructions) {
        if (!isLive[instruction.number()]) {
          instruction.erase();
        }
      }
    }
  }
}
