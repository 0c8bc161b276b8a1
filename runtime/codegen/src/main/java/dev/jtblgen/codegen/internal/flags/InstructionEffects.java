package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.machine.FlagTable;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Which flags and registers an instruction reads and writes. Thread-safe. */
final class InstructionEffects {
  static final long ALL_FLAGS = -1;

  private final FlagTable table;
  private final InstructionInfo instructions;
  private final RegisterInfo registers;
  private final Set<Register> allocatable = new HashSet<>();
  private final Map<Opcode, Long> written = new ConcurrentHashMap<>();

  InstructionEffects(FlagTable table, InstructionInfo instructions, RegisterInfo registers) {
    this.table = table;
    this.instructions = instructions;
    this.registers = registers;
    for (RegisterClassDescriptor each : registers.classes()) {
      for (Register member : each.isAllocatable() ? each.members() : List.<Register>of()) {
        allocatable.add(member);
        allocatable.addAll(registers.aliases(member));
      }
    }
  }

  FlagTable table() {
    return table;
  }

  InstructionInfo instructions() {
    return instructions;
  }

  InstructionDescriptor describe(MachineInstruction instruction) {
    return instructions.describe(instruction.opcode());
  }

  boolean has(MachineInstruction instruction, InstructionFlag flag) {
    return describe(instruction).has(flag);
  }

  boolean isCopy(MachineInstruction instruction) {
    return has(instruction, InstructionFlag.IS_MOVE_REG) && instruction.operands().size() == 2;
  }

  /** The flags that the instruction may change. */
  long flagsWritten(MachineInstruction instruction) {
    long flags = flagsWritten(instruction.opcode());
    for (int at = 0; at < describe(instruction).outputCount(); at++) {
      if (instruction.operand(at) instanceof PhysicalRegister output) {
        flags |= table.flagsOf(output.register());
      }
    }
    return flags;
  }

  long flagsWritten(Opcode opcode) {
    Long known = written.get(opcode);
    if (known != null) {
      return known;
    }
    if (!instructions.contains(opcode)) {
      // Inline assembly is not one of the target's instructions, and may clobber any flag.
      return opcode == StandardOpcode.IMPLICIT_DEF ? 0 : ALL_FLAGS;
    }
    long flags = computeFlagsWritten(instructions.describe(opcode));
    written.put(opcode, flags);
    return flags;
  }

  private long computeFlagsWritten(InstructionDescriptor descriptor) {
    if (descriptor.has(InstructionFlag.IS_CALL) || descriptor.has(InstructionFlag.IS_VARIADIC)) {
      return ALL_FLAGS;
    }
    long flags = flagsIn(descriptor.implicitDefs());
    if (table.restoresFlags(descriptor.opcode())) {
      return flags;
    }
    for (Step step : descriptor.steps()) {
      flags |= flagsWritten(step.opcode());
    }
    boolean isKnown =
        flags != 0
            || !descriptor.steps().isEmpty()
            || table.keepsFlags(descriptor.opcode())
            || descriptor.has(InstructionFlag.IS_BRANCH);
    return isKnown ? flags : ALL_FLAGS;
  }

  /** The flags in the {@code Uses} of the instruction or of its steps. */
  long flagsRead(Opcode opcode) {
    if (!instructions.contains(opcode)) {
      return 0;
    }
    InstructionDescriptor descriptor = instructions.describe(opcode);
    long flags = flagsIn(descriptor.implicitUses());
    for (Step step : descriptor.steps()) {
      flags |= flagsRead(step.opcode());
    }
    return flags;
  }

  private long flagsIn(List<Register> listed) {
    long flags = 0;
    for (Register register : listed) {
      flags |= table.flagsOf(register);
    }
    return flags;
  }

  /** Whether the instruction's only effect is on flags and on registers that hold no values. */
  boolean onlyCompares(Opcode opcode) {
    InstructionDescriptor descriptor = instructions.describe(opcode);
    return descriptor.outputCount() == 0
        && Collections.disjoint(descriptor.implicitDefs(), allocatable)
        && Collections.disjoint(descriptor.implicitUses(), allocatable);
  }

  /** The registers, other than flags, that the instruction may change. */
  List<MachineOperand> outputs(MachineInstruction instruction) {
    InstructionDescriptor descriptor = describe(instruction);
    List<MachineOperand> outputs =
        new ArrayList<>(instruction.operands().subList(0, descriptor.outputCount()));
    addRegisters(descriptor.implicitDefs(), outputs);
    for (MachineOperand operand : instruction.operands()) {
      if (operand instanceof Implicit.Clobbers clobbers) {
        addRegisters(List.copyOf(clobbers.registers()), outputs);
      }
    }
    return outputs;
  }

  /** Its operands, and the registers other than flags that it reads or writes without one. */
  List<MachineOperand> mentioned(MachineInstruction instruction) {
    List<MachineOperand> all = outputs(instruction);
    all.addAll(instruction.operands());
    addRegisters(describe(instruction).implicitUses(), all);
    return all;
  }

  private void addRegisters(List<Register> listed, List<MachineOperand> operands) {
    for (Register register : listed) {
      if (table.flagsOf(register) == 0) {
        operands.add(new PhysicalRegister(register));
      }
    }
  }

  /** Whether the instruction may change any part of {@code place}. A number never changes. */
  boolean overwrites(MachineInstruction instruction, MachineOperand place) {
    if (!isRegister(place)) {
      return false;
    }
    return hidesOutputs(instruction)
        || outputs(instruction).stream().anyMatch(each -> overlap(each, place));
  }

  /**
   * Whether the instruction writes registers that are not its operands, as a pop does, whose
   * register list is a mask.
   */
  private boolean hidesOutputs(MachineInstruction instruction) {
    return !instructions.contains(instruction.opcode())
        ? instruction.opcode() != StandardOpcode.IMPLICIT_DEF
        : has(instruction, InstructionFlag.IS_VARIADIC) || writesList(describe(instruction));
  }

  private static boolean writesList(InstructionDescriptor descriptor) {
    return descriptor.operands().stream()
        .anyMatch(
            each -> each.type().registerList() != null && each.type().registerList().isWritten());
  }

  private static boolean isRegister(MachineOperand operand) {
    return operand instanceof PhysicalRegister || whole(operand) instanceof VirtualRegister;
  }

  private static MachineOperand whole(MachineOperand operand) {
    return operand instanceof MachineOperand.Part part ? part.whole() : operand;
  }

  private boolean overlap(MachineOperand first, MachineOperand second) {
    return whole(first).equals(whole(second))
        || (first instanceof PhysicalRegister one
            && second instanceof PhysicalRegister other
            && registers.aliases(one.register()).contains(other.register()));
  }
}
