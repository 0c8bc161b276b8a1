package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.RegisterList;
import dev.jtblgen.mc.machine.FrameLayout.PushAndPop;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the instructions that a description names for saving registers on the stack. */
final class Pushes {
  /**
   * One push, and what undoes it.
   *
   * @param registers from the highest address down
   * @param bytesEach the room that each of them takes
   */
  record Group(PushAndPop form, List<Register> registers, long bytesEach) {
    long bytes() {
      return bytesEach * registers.size();
    }
  }

  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final RegisterInfo registers;
  private final InstructionInfo instructions;

  Pushes(MachineDescription machine, RegisterRoles roles, InstructionInfo instructions) {
    this.machine = machine;
    this.roles = roles;
    this.registers = roles.registers();
    this.instructions = instructions;
  }

  /** The push of one register, if some form takes it. */
  Optional<Group> of(Register register) {
    return machine.frame().pushes().stream()
        .flatMap(form -> group(form, List.of(register)).stream())
        .findFirst();
  }

  /** Pushes for those of the registers that have one. The first register is pushed first. */
  List<Group> groups(List<Register> saved) {
    List<Group> groups = new ArrayList<>();
    List<Register> left = new ArrayList<>(saved);
    left.removeIf(each -> of(each).isEmpty());
    while (!left.isEmpty()) {
      Group group = largestWith(left.get(0), left);
      groups.add(group);
      left.removeAll(group.registers());
    }
    return groups;
  }

  /**
   * The largest push that includes a register. A list may have to be consecutive, so if the whole
   * list is refused, it is grown from adjacent registers.
   */
  private Group largestWith(Register first, List<Register> wanted) {
    Group best = of(first).orElseThrow();
    for (PushAndPop form : machine.frame().pushes()) {
      List<Register> members = new ArrayList<>(wanted);
      members.removeIf(each -> !registers.contains(classOf(form.push()), each));
      Optional<Group> group = members.contains(first) ? group(form, members) : Optional.empty();
      if (group.isEmpty()) {
        group = group(form, List.of(first));
        members.sort(Comparator.comparingLong(it -> Math.abs(encoding(it) - encoding(first))));
        for (Register each : members) {
          group = group.map(smaller -> with(smaller, each).orElse(smaller));
        }
      }
      if (group.isPresent() && group.get().registers().size() > best.registers().size()) {
        best = group.get();
      }
    }
    return best;
  }

  /** The same push with one more register, if it can take that. */
  Optional<Group> with(Group group, Register more) {
    return group.registers().contains(more)
        ? Optional.empty()
        : group(group.form(), Stream.concat(group.registers().stream(), Stream.of(more)).toList());
  }

  /** The pop may leave out the link register, if that lies above all the others. */
  private Optional<Group> group(PushAndPop form, List<Register> members) {
    int bits = registers.describe(classOf(form.push())).bits();
    if (instruction(form.push(), members).isEmpty()
        || members.stream().anyMatch(each -> roles.typeOf(each).bits() > bits)) {
      return Optional.empty();
    }
    List<Register> sorted = new ArrayList<>(members);
    sorted.sort(Comparator.comparingLong(this::encoding).reversed());
    Group group = new Group(form, sorted, bits / Byte.SIZE);
    return pop(group).isPresent() || popBelowLink(group).isPresent()
        ? Optional.of(group)
        : Optional.empty();
  }

  Optional<List<MachineInstruction>> push(Group group) {
    return instruction(group.form().push(), group.registers());
  }

  Optional<List<MachineInstruction>> pop(Group group) {
    return instruction(group.form().pop(), group.registers());
  }

  /** Pops all but the link register, which is left on top of the stack. */
  Optional<List<MachineInstruction>> popBelowLink(Group group) {
    List<Register> all = group.registers();
    if (!startsWithLink(group)) {
      return Optional.empty();
    }
    return all.size() == 1
        ? Optional.of(List.of())
        : instruction(group.form().pop(), all.subList(1, all.size()));
  }

  /** Pops the saved link register into the program counter, with all the others. */
  Optional<List<MachineInstruction>> popAndReturn(Group group) {
    Optional<Register> counter = group.form().programCounter();
    List<Register> all = new ArrayList<>(group.registers());
    if (counter.isEmpty()
        || !startsWithLink(group)
        || (all.size() > 1 && encoding(all.get(1)) > encoding(counter.get()))) {
      return Optional.empty();
    }
    all.set(0, counter.get());
    return instruction(group.form().popAndReturn(), all);
  }

  private boolean startsWithLink(Group group) {
    return machine.linkRegister().filter(group.registers().get(0)::equals).isPresent();
  }

  private Optional<List<MachineInstruction>> instruction(Opcode opcode, List<Register> members) {
    if (!members.stream().allMatch(each -> registers.contains(classOf(opcode), each))) {
      return Optional.empty();
    }
    if (operandOf(opcode) instanceof OperandType.Immediate list) {
      long mask = members.stream().mapToLong(each -> 1L << encoding(each)).sum();
      return list.range()
          .filter(range -> range.contains(mask))
          .map(range -> List.of(MachineInstruction.of(opcode, new MachineOperand.Immediate(mask))));
    }
    return members.size() == 1
        ? Optional.of(List.of(MachineInstruction.of(opcode, new PhysicalRegister(members.get(0)))))
        : Optional.empty();
  }

  private RegisterClass classOf(Opcode opcode) {
    RegisterList list = operandOf(opcode).registerList();
    return list == null ? requireNonNull(operandOf(opcode).requiredClass()) : list.registerClass();
  }

  private OperandType operandOf(Opcode opcode) {
    return instructions.describe(opcode).operands().get(0).type();
  }

  private long encoding(Register register) {
    return registers.describe(register).encoding();
  }
}
