package dev.jtblgen.codegen.internal.allocate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.machine.MachineFunction;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each virtual register the first real one that is free, aliases included, wherever it is
 * live. The smallest classes choose first. Nothing is spilled: a function that does not fit is
 * refused.
 */
public final class RegisterAllocator {
  private final RegisterInfo registers;
  private final Map<Register, Interval> occupied = new HashMap<>();
  private final Map<Register, Set<Register>> aliases = new HashMap<>();
  private final Map<VirtualRegister, List<VirtualRegister>> copiedWith = new HashMap<>();
  private final Map<VirtualRegister, Register> assigned = new HashMap<>();

  private RegisterAllocator(RegisterInfo registers) {
    this.registers = registers;
  }

  public static void run(
      MachineFunction function,
      RegisterInfo registers,
      InstructionInfo instructions,
      RegisterClasses classes,
      AllocationOptions options) {
    RegisterAllocator allocator = new RegisterAllocator(registers);
    options.reserved().forEach(each -> allocator.occupancy(each).add(0, Integer.MAX_VALUE));
    for (MachineInstruction instruction : function.instructions()) {
      allocator.reserveNamed(instruction, instructions.describe(instruction.opcode()));
      if (classes.isMove(instruction)
          && instruction.operand(0) instanceof VirtualRegister to
          && instruction.operand(1) instanceof VirtualRegister from) {
        allocator.hint(to, from);
        allocator.hint(from, to);
      }
    }
    List<Map.Entry<VirtualRegister, Interval>> order =
        new ArrayList<>(Liveness.of(function, instructions).entrySet());
    order.sort(
        Comparator.<Map.Entry<VirtualRegister, Interval>>comparingInt(
                entry -> allocator.membersFor(entry.getKey()).size())
            .thenComparingInt(entry -> entry.getValue().start()));
    order.forEach(entry -> allocator.assign(entry.getKey(), entry.getValue(), function));
    function.replaceRegisters(
        register -> new PhysicalRegister(requireNonNull(allocator.assigned.get(register))));
    classes.removeIdleMoves(function);
  }

  /** A register that an instruction names for itself is kept from the whole function. */
  private void reserveNamed(MachineInstruction instruction, InstructionDescriptor descriptor) {
    List<Register> named = new ArrayList<>(descriptor.implicitUses());
    named.addAll(descriptor.implicitDefs());
    for (MachineOperand operand : instruction.operands()) {
      if (operand instanceof PhysicalRegister physical) {
        named.add(physical.register());
      } else if (operand instanceof MachineOperand.Clobbers clobbers) {
        named.addAll(clobbers.registers());
      }
    }
    named.forEach(register -> occupancy(register).add(0, Integer.MAX_VALUE));
  }

  private void hint(VirtualRegister register, VirtualRegister partner) {
    copiedWith.computeIfAbsent(register, key -> new ArrayList<>()).add(partner);
  }

  private List<Register> membersFor(VirtualRegister register) {
    return registers.describe(register.registerClass()).members();
  }

  private void assign(VirtualRegister register, Interval interval, MachineFunction function) {
    List<Register> preferred = new ArrayList<>();
    for (VirtualRegister partner : copiedWith.getOrDefault(register, List.of())) {
      Register taken = assigned.get(partner);
      if (taken != null && registers.contains(register.registerClass(), taken)) {
        preferred.add(taken);
      }
    }
    for (List<Register> candidates : List.of(preferred, membersFor(register))) {
      for (Register candidate : candidates) {
        if (isFree(candidate, interval)) {
          assigned.put(register, candidate);
          occupancy(candidate).addAll(interval);
          return;
        }
      }
    }
    throw new IrException(
        function.source().position(),
        "'%s' has more values live at once than the %s registers of %s hold"
            .formatted(
                function.source().name(),
                membersFor(register).size(),
                register.registerClass().name()));
  }

  private boolean isFree(Register register, Interval interval) {
    if (occupancy(register).overlaps(interval)) {
      return false;
    }
    for (Register alias : aliases.computeIfAbsent(register, registers::aliases)) {
      if (occupancy(alias).overlaps(interval)) {
        return false;
      }
    }
    return true;
  }

  private Interval occupancy(Register register) {
    return occupied.computeIfAbsent(register, key -> new Interval());
  }
}
