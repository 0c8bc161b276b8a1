package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Drops a move between two registers that an earlier move has made equal, as when a function saves
 * its argument and then passes the argument on.
 */
final class RedundantMoves {
  private static final int MOST_KNOWN = 12;

  private final Code code;
  private final Set<Register> reserved;

  /** The moves whose two registers have not changed since. */
  private List<MachineInstruction> known = new ArrayList<>();

  private RedundantMoves(Code code, Set<Register> reserved) {
    this.reserved = reserved;
    this.code = code;
  }

  static void drop(Code code, List<List<Change>> plan, Set<Register> reserved) {
    RedundantMoves pass = new RedundantMoves(code, reserved);
    List<List<MachineInstruction>> atEnds = new ArrayList<>();
    for (Block block : code.blocks) {
      Block before = block.predecessors.size() == 1 ? block.predecessors.get(0) : block;
      boolean inherits = before.number < block.number;
      pass.known = inherits ? new ArrayList<>(atEnds.get(before.number)) : new ArrayList<>();
      List<Change> changes = plan.get(block.number);
      for (int at = 0; at < changes.size(); at++) {
        changes.set(at, pass.visit(changes.get(at)));
      }
      atEnds.add(pass.known);
    }
  }

  private Change visit(Change change) {
    if (change instanceof Change.Kept kept) {
      NumberedInstruction step = kept.step();
      boolean isMove = step.isMove && isBetweenValues(step, kept.result());
      if (isMove && isKnown(kept.result())) {
        return new Change.Dropped(step);
      }
      forgetWrites(step, kept.result());
      if (isMove && known.size() < MOST_KNOWN) {
        known.add(kept.result());
      }
    } else if (!(change instanceof Change.Dropped)) {
      // Spill code may use any register that it finds dead.
      known.clear();
    }
    return change;
  }

  /**
   * Whether neither register is reserved. Frame code, which is added later, changes those, such as
   * the stack pointer.
   */
  private boolean isBetweenValues(NumberedInstruction step, MachineInstruction move) {
    return move.operands().size() == 2
        && move.operand(0) instanceof MachineOperand.PhysicalRegister to
        && move.operand(1) instanceof MachineOperand.PhysicalRegister from
        && !reserved.contains(to.register())
        && !reserved.contains(from.register())
        && step.reads.length > 0
        && step.reads.length == step.writes.length;
  }

  private boolean isKnown(MachineInstruction move) {
    for (MachineInstruction each : known) {
      int to = each.operand(0).equals(move.operand(0)) ? 0 : 1;
      if (each.opcode().equals(move.opcode())
          && each.operand(to).equals(move.operand(0))
          && each.operand(1 - to).equals(move.operand(1))) {
        return true;
      }
    }
    return false;
  }

  private void forgetWrites(NumberedInstruction step, MachineInstruction result) {
    if (known.isEmpty()) {
      return;
    }
    if (step.updatesInputs || step.descriptor.has(InstructionFlag.IS_CALL)) {
      known.clear();
      return;
    }
    for (int at = 0; at < result.operands().size(); at++) {
      MachineOperand operand = result.operand(at);
      if (operand instanceof Implicit.Clobbers) {
        known.clear();
      } else if (at < step.descriptor.outputCount()
          && operand instanceof MachineOperand.PhysicalRegister output) {
        forget(output.register());
      }
    }
    for (Register each : step.descriptor.implicitDefs()) {
      forget(each);
    }
  }

  private void forget(Register written) {
    for (int at = known.size() - 1; at >= 0; at--) {
      if (overlaps(known.get(at).operand(0), written)
          || overlaps(known.get(at).operand(1), written)) {
        known.remove(at);
      }
    }
  }

  private boolean overlaps(MachineOperand operand, Register register) {
    for (int cell : code.file.cells(((MachineOperand.PhysicalRegister) operand).register())) {
      if (!Collections.disjoint(code.file.overlapping(cell), code.file.cells(register))) {
        return true;
      }
    }
    return false;
  }
}
