package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Set;

/**
 * Restores the stack pointer after a call whose callee pops its arguments, since a frame has a
 * fixed size. This runs after allocation, so that no spill comes between the call and the
 * correction.
 */
final class CalleePops {
  private CalleePops() {}

  static void undo(
      MachineFunction function,
      MachineDescription machine,
      RegisterRoles roles,
      Snippets snippets) {
    Register stack = machine.stackPointer();
    for (MachineBlock block : function.blocks()) {
      List<MachineInstruction> code = block.instructions();
      for (int index = code.size() - 1; index >= 0; index--) {
        MachineInstruction call = code.get(index);
        Implicit.Clobbers clobbers = null;
        for (MachineOperand operand : call.operands()) {
          if (operand instanceof Implicit.Clobbers found) {
            clobbers = found;
          } else if (operand instanceof Implicit.Pops pops) {
            List<Register> free = roles.spare();
            free.retainAll(clobbers == null ? Set.of() : clobbers.registers());
            code.addAll(
                index + 1,
                snippets
                    .add(stack, stack, -pops.bytes(), free)
                    .orElseThrow(
                        () ->
                            new IrException(
                                function.source().position(),
                                "no register is free to move the stack pointer back after a call")));
          }
        }
      }
    }
  }
}
