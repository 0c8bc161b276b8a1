package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.machine.RegisterFile;
import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Sets of real registers, held as their smallest parts so that overlaps need no thought. */
final class Cells {
  private final RegisterFile file;
  private final InstructionInfo instructions;
  private final List<Register> allocatable;

  Cells(RegisterFile file, InstructionInfo instructions, List<Register> reserved) {
    this.file = file;
    this.instructions = instructions;
    BitSet excluded = of(reserved);
    this.allocatable =
        file.info().classes().stream()
            .filter(RegisterClassDescriptor::isAllocatable)
            .sorted(Comparator.comparingInt(each -> -each.members().size()))
            .flatMap(each -> each.members().stream())
            .distinct()
            .filter(each -> !touches(each, excluded))
            .toList();
  }

  /** The registers of every class that may hold values, in the order of allocation. */
  List<Register> allocatable() {
    return allocatable;
  }

  /** Those of them that lie wholly in a set. */
  List<Register> allocatableIn(BitSet cells) {
    return allocatable.stream().filter(each -> isIn(each, cells)).toList();
  }

  BitSet of(Register register) {
    return of(List.of(register));
  }

  BitSet of(Collection<Register> registers) {
    BitSet cells = new BitSet();
    registers.forEach(each -> file.cells(each).forEach(cells::set));
    return cells;
  }

  boolean isIn(Register register, BitSet cells) {
    return file.cells(register).stream().allMatch(cells::get);
  }

  /** Whether writing the register changes any of the cells. */
  boolean touches(Register register, BitSet cells) {
    for (int cell : file.cells(register)) {
      for (int other : file.overlapping(cell)) {
        if (cells.get(other)) {
          return true;
        }
      }
    }
    return false;
  }

  boolean overlap(Register first, Register second) {
    return touches(first, of(second));
  }

  BitSet readBy(MachineInstruction instruction) {
    InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
    List<Register> read = new ArrayList<>(descriptor.implicitUses());
    List<MachineOperand> operands = instruction.operands();
    for (MachineOperand each : operands.subList(descriptor.outputCount(), operands.size())) {
      if (each instanceof PhysicalRegister physical) {
        read.add(physical.register());
      } else if (each instanceof Implicit.Reads reads) {
        read.addAll(reads.registers());
      }
    }
    return of(read);
  }

  /** What an instruction says that it writes, in which the steps that it has are not counted. */
  BitSet definedBy(MachineInstruction instruction) {
    InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
    List<Register> written = new ArrayList<>(descriptor.implicitDefs());
    for (int at = 0; at < instruction.operands().size(); at++) {
      MachineOperand operand = instruction.operand(at);
      if (operand instanceof PhysicalRegister physical && at < descriptor.outputCount()) {
        written.add(physical.register());
      } else if (operand instanceof Implicit.Clobbers clobbers) {
        written.addAll(clobbers.registers());
      }
    }
    return of(written);
  }

  /** What an instruction or any of its steps writes. */
  BitSet writtenBy(MachineInstruction instruction) {
    BitSet written = definedBy(instruction);
    instructions.steps(instruction).orElse(List.of()).forEach(step -> written.or(writtenBy(step)));
    return written;
  }

  BitSet writtenBy(List<MachineInstruction> code) {
    BitSet written = new BitSet();
    code.forEach(each -> written.or(writtenBy(each)));
    return written;
  }

  static BitSet union(BitSet first, BitSet second) {
    BitSet result = (BitSet) first.clone();
    result.or(second);
    return result;
  }

  static BitSet without(BitSet all, BitSet removed) {
    BitSet result = (BitSet) all.clone();
    result.andNot(removed);
    return result;
  }
}
