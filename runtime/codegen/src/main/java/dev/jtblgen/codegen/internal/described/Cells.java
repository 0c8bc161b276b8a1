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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Sets of physical registers, held as sets of cells (register units) so that overlapping registers
 * need no special case.
 */
final class Cells {
  /** The cells of a register, and those that change when it is written. Neither is changed. */
  private record Footprint(BitSet own, BitSet changed) {}

  private record Group(Set<Register> registers, BitSet cells) {}

  private final Map<Register, Footprint> footprints = new ConcurrentHashMap<>();

  /** A cache of one entry, since nearly all calls clobber the same registers. */
  private volatile Group lastClobbered = new Group(Set.of(), new BitSet());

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

  private Footprint footprintOf(Register register) {
    Footprint known = footprints.get(register);
    if (known == null) {
      known = new Footprint(new BitSet(), new BitSet());
      for (int cell : file.cells(register)) {
        known.own().set(cell);
        file.overlapping(cell).forEach(known.changed()::set);
      }
      footprints.put(register, known);
    }
    return known;
  }

  /** The registers of every class that may hold values, in the order of allocation. */
  List<Register> allocatable() {
    return allocatable;
  }

  /** The allocatable registers that lie wholly in a set. */
  List<Register> allocatableIn(BitSet cells) {
    List<Register> inside = new ArrayList<>(allocatable.size());
    BitSet outside = new BitSet();
    outside.set(0, file.cellCount());
    outside.andNot(cells);
    for (Register each : allocatable) {
      if (!footprintOf(each).own().intersects(outside)) {
        inside.add(each);
      }
    }
    return inside;
  }

  BitSet of(Register register) {
    BitSet cells = new BitSet();
    add(register, cells);
    return cells;
  }

  BitSet of(Collection<Register> registers) {
    BitSet cells = new BitSet();
    add(registers, cells);
    return cells;
  }

  /** The cells that change when any of the registers is written. */
  BitSet changedWith(Collection<Register> registers) {
    BitSet cells = new BitSet();
    for (Register each : registers) {
      cells.or(footprintOf(each).changed());
    }
    return cells;
  }

  private void add(Register register, BitSet cells) {
    cells.or(footprintOf(register).own());
  }

  private void add(Collection<Register> registers, BitSet cells) {
    if (!registers.isEmpty()) {
      for (Register each : registers) {
        add(each, cells);
      }
    }
  }

  boolean isIn(Register register, BitSet cells) {
    return without(footprintOf(register).own(), cells).isEmpty();
  }

  /** Whether writing the register changes any of the cells. */
  boolean touches(Register register, BitSet cells) {
    return footprintOf(register).changed().intersects(cells);
  }

  boolean overlap(Register first, Register second) {
    return touches(first, footprintOf(second).own());
  }

  BitSet readBy(MachineInstruction instruction) {
    InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
    BitSet read = of(descriptor.implicitUses());
    for (int at = descriptor.outputCount(); at < instruction.operands().size(); at++) {
      MachineOperand operand = instruction.operand(at);
      if (operand instanceof PhysicalRegister physical) {
        add(physical.register(), read);
      } else if (operand instanceof Implicit.Reads reads) {
        add(reads.registers(), read);
      }
    }
    return read;
  }

  /** What an instruction says that it writes, in which the steps that it has are not counted. */
  BitSet definedBy(MachineInstruction instruction) {
    BitSet written = new BitSet();
    addDefined(instruction, written);
    return written;
  }

  private void addDefined(MachineInstruction instruction, BitSet written) {
    InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
    add(descriptor.implicitDefs(), written);
    for (int at = 0; at < instruction.operands().size(); at++) {
      MachineOperand operand = instruction.operand(at);
      if (operand instanceof PhysicalRegister physical && at < descriptor.outputCount()) {
        add(physical.register(), written);
      } else if (operand instanceof Implicit.Clobbers clobbers) {
        written.or(ofClobbered(clobbers.registers()));
      }
    }
  }

  private BitSet ofClobbered(Set<Register> registers) {
    Group group = lastClobbered;
    if (!group.registers().equals(registers)) {
      group = new Group(registers, of(registers));
      lastClobbered = group;
    }
    return group.cells();
  }

  /** What an instruction or any of its steps writes. */
  BitSet writtenBy(MachineInstruction instruction) {
    BitSet written = new BitSet();
    addWritten(instruction, written);
    return written;
  }

  BitSet writtenBy(List<MachineInstruction> code) {
    BitSet written = new BitSet();
    for (MachineInstruction each : code) {
      addWritten(each, written);
    }
    return written;
  }

  /** Adds what {@link #writtenBy} gives to {@code written}. */
  void addWritten(MachineInstruction instruction, BitSet written) {
    addDefined(instruction, written);
    Optional<List<MachineInstruction>> steps = instructions.steps(instruction);
    if (steps.isPresent()) {
      for (MachineInstruction step : steps.get()) {
        addWritten(step, written);
      }
    }
  }

  static BitSet union(BitSet first, BitSet second) {
    BitSet result = copy(first);
    result.or(second);
    return result;
  }

  static BitSet without(BitSet all, BitSet removed) {
    BitSet result = copy(all);
    result.andNot(removed);
    return result;
  }

  /** {@link BitSet#clone} may trim the original, which other threads could be reading. */
  private static BitSet copy(BitSet original) {
    BitSet result = new BitSet();
    result.or(original);
    return result;
  }
}
