package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.encode.Lowering;
import dev.jtblgen.mc.internal.encode.OperandMismatch;
import dev.jtblgen.mc.internal.encode.ResolvedOperand;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Table;
import java.util.ArrayList;
import java.util.List;

/** Turns instructions into bytes. Thread-safe. */
public final class Encoder {
  private final Table table;
  private final Lowering lowering;

  /** Encodes for the subtarget of {@code assembly}. */
  public Encoder(AssemblyTable assembly) {
    this.table = assembly.table;
    this.lowering = new Lowering(table);
  }

  /**
   * The bytes of an instruction, or of its steps. A branch target is given as its distance.
   *
   * @throws IllegalArgumentException if an operand does not fit or is a symbol, or if the subtarget
   *     lacks the instruction
   */
  public byte[] encode(MachineInstruction instruction) {
    Form form = table.formOf(instruction.opcode());
    if (instruction.operands().size() < form.operands.size()) {
      throw new IllegalArgumentException(
          form.name() + " has " + form.operands.size() + " operands");
    }
    List<ResolvedOperand> actuals = new ArrayList<>();
    for (MachineOperand given : instruction.operands().subList(0, form.operands.size())) {
      MachineOperand operand =
          given instanceof MachineOperand.FloatImmediate number
                  && form.rangeOf(actuals.size()) != null
              ? new MachineOperand.Immediate(number.bits())
              : given;
      if (!(operand instanceof MachineOperand.Immediate
          || operand instanceof MachineOperand.PhysicalRegister
          || operand instanceof MachineOperand.NoRegister)) {
        throw new IllegalArgumentException(operand + " of " + form.name() + " has no encoding");
      }
      actuals.add(ResolvedOperand.of(operand, actuals.size()));
    }
    try {
      return Encoding.bytesOf(lowering.lower(form, actuals, 0, false));
    } catch (OperandMismatch mismatch) {
      String subject =
          mismatch.operand < 0 ? "" : "$" + form.operands.get(mismatch.operand).name() + " of ";
      throw new IllegalArgumentException(subject + form.name() + " " + mismatch.reason, mismatch);
    }
  }
}
