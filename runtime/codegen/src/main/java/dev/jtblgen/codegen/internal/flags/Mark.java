package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.machine.FlagTable.Code;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pseudo-operand, after an instruction's own operands, that says how the instruction uses the
 * flags. All marks are removed before a function is printed.
 */
sealed interface Mark extends MachineOperand {
  /**
   * On a reader, until registers are allocated: its comparison runs directly before it. That
   * instruction's operands follow the mark, so no spill or copy can come between the two.
   */
  record Fused(FlagTest test, Opcode comparison) implements Mark {
    @Override
    public String toString() {
      return "after " + comparison.name();
    }
  }

  /** On a comparison that only sets flags, for the reader after it. */
  record Compares(FlagTest test) implements Mark {}

  /**
   * On an instruction that tests {@code code}.
   *
   * @param comparison the one that was selected for it, with the registers that hold the compared
   *     values at the reader; null if the flags come from a chain
   */
  record Reads(FlagTest test, Code code, @Nullable MachineInstruction comparison) implements Mark {
    @Override
    public String toString() {
      return "tests " + code.name();
    }
  }

  /**
   * On each instruction of a chain, which are separate instructions in one block.
   *
   * @param chain what tells the chain from others
   * @param source the place of the operation that the chain does
   * @param takes the flags that must arrive from the link before
   * @param gives whether it sets flags for a link after it
   */
  record Link(Object chain, Position source, long takes, boolean gives) implements Mark {
    @Override
    public String toString() {
      return takes == 0 ? "starts a chain" : "continues a chain";
    }
  }

  /** On a reader whose chain was dropped, because the same instructions have run before. */
  record Repeats(List<MachineInstruction> chain) implements Mark {}

  static <T extends Mark> @Nullable T on(MachineInstruction instruction, Class<T> kind) {
    List<MachineOperand> operands = instruction.operands();
    for (int at = operands.size() - 1; at >= 0; at--) {
      if (kind.isInstance(operands.get(at))) {
        return kind.cast(operands.get(at));
      }
    }
    return null;
  }

  static MachineInstruction removeAll(MachineInstruction instruction) {
    return on(instruction, Mark.class) == null
        ? instruction
        : instruction.withOperands(
            instruction.operands().stream().filter(each -> !(each instanceof Mark)).toList());
  }
}
