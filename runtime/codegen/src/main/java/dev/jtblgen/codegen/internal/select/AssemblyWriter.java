package dev.jtblgen.codegen.internal.select;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.AssemblyRegister;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a statement of inline assembly, between copies of its operands. Its operands are the
 * registers that it writes, and then those that it reads. Fixed registers are written last and read
 * first, so that they are held for as short a time as possible.
 */
final class AssemblyWriter {
  private final InstructionWriter writer;
  private final List<AssemblyRegister> registers;
  private final List<MachineOperand> places = new ArrayList<>();

  private AssemblyWriter(InstructionWriter writer, List<AssemblyRegister> registers) {
    this.writer = writer;
    this.registers = registers;
    for (AssemblyRegister each : registers) {
      if (each.fixed() != null) {
        places.add(new MachineOperand.PhysicalRegister(each.fixed()));
      } else if (each.isRead() && !each.parts().isEmpty()) {
        places.add(writer.undefined(requireNonNull(each.registerClass())));
      } else {
        places.add(writer.newRegister(requireNonNull(each.registerClass())));
      }
    }
  }

  static void write(InstructionWriter writer, Detail.Statement statement) {
    AssemblyWriter assembly = new AssemblyWriter(writer, statement.registers());
    assembly.copy(/* areFixed= */ false, /* isInward= */ true);
    assembly.copy(/* areFixed= */ true, /* isInward= */ true);
    writer.append(statement.opcode(), assembly.operands());
    assembly.copy(/* areFixed= */ true, /* isInward= */ false);
    assembly.copy(/* areFixed= */ false, /* isInward= */ false);
  }

  private List<MachineOperand> operands() {
    List<MachineOperand> written = new ArrayList<>();
    List<MachineOperand> read = new ArrayList<>();
    for (int at = 0; at < registers.size(); at++) {
      if (registers.get(at).isWritten()) {
        written.add(places.get(at));
      }
      if (registers.get(at).isRead()) {
        read.add(places.get(at));
      }
    }
    written.addAll(read);
    return written;
  }

  private void copy(boolean areFixed, boolean isInward) {
    for (int at = 0; at < registers.size(); at++) {
      AssemblyRegister register = registers.get(at);
      List<Variable> variables = isInward ? register.before() : register.after();
      for (int word = 0;
          (register.fixed() != null) == areFixed && word < variables.size();
          word++) {
        MachineOperand outside = writer.registerOf(variables.get(word));
        MachineOperand inside =
            register.parts().isEmpty()
                ? places.get(at)
                : new MachineOperand.Part(
                    (VirtualRegister) places.get(at), register.parts().get(word));
        writer.copy(isInward ? inside : outside, isInward ? outside : inside);
      }
    }
  }
}
