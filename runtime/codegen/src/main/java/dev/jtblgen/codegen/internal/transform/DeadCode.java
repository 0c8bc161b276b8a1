package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Removes the instructions that no effect depends on, cycles of phis included. */
final class DeadCode {
  private DeadCode() {}

  static void remove(IrFunction function) {
    List<Instruction> instructions = function.instructions();
    Set<Instruction> live = Collections.newSetFromMap(new IdentityHashMap<>(instructions.size()));
    Deque<Instruction> work = new ArrayDeque<>();
    for (Instruction instruction : instructions) {
      if (!Effects.isRemovable(instruction)) {
        live.add(instruction);
        work.push(instruction);
      }
    }
    while (!work.isEmpty()) {
      Instruction user = work.pop();
      for (int i = 0; i < user.operandCount(); i++) {
        if (user.operand(i) instanceof Instruction operand && live.add(operand)) {
          work.push(operand);
        }
      }
    }
    for (Instruction instruction : instructions) {
      if (!live.contains(instruction)) {
        instruction.erase();
      }
    }
  }
}
