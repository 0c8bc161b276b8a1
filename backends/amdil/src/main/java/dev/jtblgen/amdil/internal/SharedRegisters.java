package dev.jtblgen.amdil.internal;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.Implicit.Clobbers;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.SpillCode;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Allocates registers across calls. All functions share one register file, and nothing is saved
 * around a call. Callees are allocated first, so that each call can list exactly the registers that
 * it clobbers.
 */
final class SharedRegisters {
  private final TargetTables tables;
  private final Map<IrFunction, Integer> ids;
  private final Calls calls;
  private final Map<Long, Set<Register>> written = new HashMap<>();
  private final Map<Object, Integer> nextSpillSlot = new HashMap<>();

  SharedRegisters(TargetTables tables, Map<IrFunction, Integer> ids, Calls calls) {
    this.tables = tables;
    this.ids = ids;
    this.calls = calls;
  }

  void addClobbers(MachineFunction function) {
    function.replaceInstructions(
        each ->
            tables.instructions().describe(each.opcode()).has(InstructionFlag.IS_CALL)
                ? each.plus(new Clobbers(requireNonNull(written.get(each.immediate(0)))))
                : each);
  }

  void recordWrittenRegisters(MachineFunction function) {
    Integer id = ids.get(function.source());
    if (id == null || function.source().convention().isKernel()) {
      return;
    }
    Set<Register> registers = new LinkedHashSet<>();
    for (MachineInstruction instruction : function.instructions()) {
      int outputs = tables.instructions().describe(instruction.opcode()).outputCount();
      for (int index = 0; index < instruction.operands().size(); index++) {
        if (instruction.operand(index) instanceof Clobbers clobbers) {
          registers.addAll(clobbers.registers());
        } else if (index < outputs
            && instruction.operand(index) instanceof PhysicalRegister output) {
          registers.add(output.register());
        }
      }
    }
    written.put((long) id, registers);
  }

  /**
   * Spills to registers beyond the allocatable ones. No two functions of a kernel share a spill
   * slot. A macro belongs to no kernel, and has a register file of its own.
   */
  SpillCode spillCode(MachineFunction function, @Nullable Kernel kernel) {
    Object owner = kernel == null ? function.source() : kernel;
    return new SpillCode() {
      @Override
      public int newSlot(RegisterClass registerClass) {
        int slot =
            nextSpillSlot.computeIfAbsent(
                owner,
                key -> calls.firstFreeRegister(kernel == null ? List.of() : kernel.callees()));
        nextSpillSlot.put(owner, slot + 1);
        return slot;
      }

      @Override
      public List<MachineInstruction> store(int slot, Register from, RegisterClass registerClass) {
        return move(InstructionFlag.MAY_STORE, from, slot);
      }

      @Override
      public List<MachineInstruction> reload(Register to, int slot, RegisterClass registerClass) {
        return move(InstructionFlag.MAY_LOAD, to, slot);
      }
    };
  }

  private List<MachineInstruction> move(InstructionFlag direction, Register register, int slot) {
    for (InstructionDescriptor each : tables.instructions().instructions()) {
      if (each.has(direction)
          && tables.instructions().field(each.opcode(), "IsSpill") != 0
          && tables
              .registers()
              .contains(requireNonNull(each.operands().get(0).type().requiredClass()), register)) {
        return List.of(
            MachineInstruction.of(
                each.opcode(), new PhysicalRegister(register), new MachineOperand.Immediate(slot)));
      }
    }
    throw new IllegalStateException("the description has no spill for " + register.name());
  }
}
