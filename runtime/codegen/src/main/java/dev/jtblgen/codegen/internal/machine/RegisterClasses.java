package dev.jtblgen.codegen.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Which class a value lives in, and which instruction copies it. Immutable. */
public final class RegisterClasses {
  private final Map<ValueType, RegisterClass> natural = new HashMap<>();
  private final Map<RegisterClass, Set<RegisterClass>> superclasses = new HashMap<>();
  private final List<InstructionDescriptor> moves;
  private final Set<Opcode> moveOpcodes = new HashSet<>();
  private final Map<RegisterClass, Opcode> movesWithin = new HashMap<>();
  private final RegisterFile file;

  /** A cache of the classes that hold a part, largest first. A key's register has the number 0. */
  private final Map<MachineOperand.Part, List<RegisterClass>> partClasses =
      new ConcurrentHashMap<>();

  private final List<RegisterClassDescriptor> largestFirst;

  private final Optional<Register> zero;

  /** {@code zero} is a register that always reads 0. */
  public RegisterClasses(
      RegisterInfo registers, InstructionInfo instructions, Optional<Register> zero) {
    this.zero = zero;
    file = new RegisterFile(registers);
    largestFirst = new ArrayList<>(registers.classes());
    largestFirst.sort(Comparator.comparingInt(each -> -each.members().size()));
    for (RegisterClassDescriptor each : largestFirst) {
      if (each.isAllocatable()) {
        each.types().forEach(type -> natural.putIfAbsent(type, each.registerClass()));
      }
      superclasses.put(
          each.registerClass(),
          largestFirst.stream()
              .map(RegisterClassDescriptor::registerClass)
              .filter(outer -> registers.isSubclass(each.registerClass(), outer))
              .collect(Collectors.toSet()));
    }
    moves = instructions.moves().stream().filter(each -> each.operands().size() == 2).toList();
    moves.forEach(each -> moveOpcodes.add(each.opcode()));
    for (RegisterClassDescriptor each : largestFirst) {
      MachineOperand any = new MachineOperand.VirtualRegister(each.registerClass(), 0);
      findMove(any, any).ifPresent(move -> movesWithin.put(each.registerClass(), move));
    }
  }

  /** The largest class that holds a legal type. */
  public RegisterClass holding(ValueType type) {
    return requireNonNull(natural.get(type));
  }

  /** The largest allocatable class that holds a part, wherever its register is. */
  public Optional<RegisterClass> holding(MachineOperand.Part part) {
    return classesOf(part).stream()
        .filter(each -> file.info().describe(each).isAllocatable())
        .findFirst();
  }

  private List<RegisterClass> classesOf(MachineOperand.Part part) {
    return partClasses.computeIfAbsent(
        new MachineOperand.Part(
            new MachineOperand.VirtualRegister(part.whole().registerClass(), 0), part.index()),
        key -> {
          List<Register> choices = file.choicesFor(key);
          return largestFirst.stream()
              .map(RegisterClassDescriptor::registerClass)
              .filter(each -> choices.stream().allMatch(it -> file.info().contains(each, it)))
              .toList();
        });
  }

  /** The parts that make up a whole register, the lowest first; empty if it has no such parts. */
  public List<MachineOperand> partsOf(MachineOperand whole) {
    if (whole instanceof MachineOperand.PhysicalRegister physical) {
      return coveringParts(physical.register()).stream()
          .<MachineOperand>map(each -> new MachineOperand.PhysicalRegister(each.getValue()))
          .toList();
    }
    if (!(whole instanceof MachineOperand.VirtualRegister virtual)) {
      return List.of();
    }
    return file.info().describe(virtual.registerClass()).members().stream()
        .map(this::coveringParts)
        .filter(parts -> !parts.isEmpty())
        .findFirst()
        .filter(
            parts ->
                parts.stream()
                    .allMatch(
                        each -> file.part(virtual.registerClass(), each.getKey()).isPresent()))
        .stream()
        .flatMap(List::stream)
        .<MachineOperand>map(each -> new MachineOperand.Part(virtual, each.getKey()))
        .toList();
  }

  private List<Map.Entry<SubRegisterIndex, Register>> coveringParts(Register register) {
    List<Map.Entry<SubRegisterIndex, Register>> parts =
        new ArrayList<>(file.info().describe(register).subRegisters().entrySet());
    parts.sort(Comparator.comparingInt(each -> file.info().range(each.getKey()).offset()));
    int covered = parts.stream().mapToInt(each -> file.cells(each.getValue()).size()).sum();
    return covered == file.cells(register).size() ? parts : List.of();
  }

  /** The allocatable class with the most lanes that has a part. */
  public Optional<RegisterClass> widestWith(SubRegisterIndex index) {
    return largestFirst.stream()
        .filter(RegisterClassDescriptor::isAllocatable)
        .map(RegisterClassDescriptor::registerClass)
        .filter(each -> file.part(each, index).isPresent())
        .max(Comparator.comparingInt(each -> file.whole(each).count()));
  }

  /**
   * Returns {@code own} if it has the sub-register, or else a class of the same types that does.
   */
  public RegisterClass likeWith(RegisterClass own, SubRegisterIndex index) {
    if (file.part(own, index).isPresent()) {
      return own;
    }
    return largestFirst.stream()
        .filter(RegisterClassDescriptor::isAllocatable)
        .filter(each -> each.types().containsAll(file.info().describe(own).types()))
        .map(RegisterClassDescriptor::registerClass)
        .filter(each -> file.part(each, index).isPresent())
        .findFirst()
        .orElse(own);
  }

  public Optional<Register> zero() {
    return zero;
  }

  public RegisterFile file() {
    return file;
  }

  /** Whether an operand suits an operand type, whichever register is allocated to it. */
  public boolean fits(MachineOperand operand, OperandType type) {
    RegisterClass required = type.requiredClass();
    if (required == null) {
      return true;
    }
    if (operand instanceof MachineOperand.VirtualRegister register) {
      return required.equals(register.registerClass())
          || superclasses.getOrDefault(register.registerClass(), Set.of()).contains(required);
    }
    if (operand instanceof MachineOperand.PhysicalRegister physical) {
      return file.info().contains(required, physical.register());
    }
    return operand instanceof MachineOperand.Part part
        ? classesOf(part).contains(required)
        : type instanceof OperandType.RegisterOrImmediate;
  }

  /** The instruction with {@code isMoveReg} that copies one operand to another. */
  public Optional<Opcode> move(MachineOperand to, MachineOperand from) {
    if (to instanceof MachineOperand.VirtualRegister target
        && from instanceof MachineOperand.VirtualRegister source
        && target.registerClass().equals(source.registerClass())) {
      return Optional.ofNullable(movesWithin.get(target.registerClass()));
    }
    return findMove(to, from);
  }

  private Optional<Opcode> findMove(MachineOperand to, MachineOperand from) {
    for (InstructionDescriptor move : moves) {
      OperandType output = move.operands().get(0).type();
      if (fits(to, output)
          && fits(from, move.operands().get(1).type())
          && isWideEnough(output, to, from)) {
        return Optional.of(move.opcode());
      }
    }
    return Optional.empty();
  }

  /** Classes of two widths may have the same members, and the narrow one's copy loses bits. */
  private boolean isWideEnough(OperandType output, MachineOperand to, MachineOperand from) {
    RegisterClass moved = output.requiredClass();
    if (moved == null) {
      return true;
    }
    int needed = Math.min(bitsOf(to), bitsOf(from));
    return needed == Integer.MAX_VALUE || needed <= bitsOf(moved);
  }

  /** Only a virtual register says how many of its bits matter. */
  private int bitsOf(MachineOperand operand) {
    return operand instanceof MachineOperand.VirtualRegister register
        ? bitsOf(register.registerClass())
        : Integer.MAX_VALUE;
  }

  private int bitsOf(RegisterClass registerClass) {
    return file.info().describe(registerClass).bits();
  }

  /** Whether an instruction only copies its second operand to its first. */
  public boolean isMove(MachineInstruction instruction) {
    return moveOpcodes.contains(instruction.opcode());
  }
}
