package dev.jtblgen.codegen.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which class a value lives in, and which instruction copies it. Immutable. */
public final class RegisterClasses {
  private final Map<ValueType, RegisterClass> natural = new HashMap<>();
  private final Map<RegisterClass, Set<RegisterClass>> superclasses = new HashMap<>();
  private final List<InstructionDescriptor> moves;

  public RegisterClasses(RegisterInfo registers, InstructionInfo instructions) {
    List<RegisterClassDescriptor> largestFirst = new ArrayList<>(registers.classes());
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
    moves =
        instructions.instructions().stream()
            .filter(each -> each.has(InstructionFlag.IS_MOVE_REG) && each.operands().size() == 2)
            .toList();
  }

  /** The largest class that holds a legal type. */
  public RegisterClass holding(ValueType type) {
    return requireNonNull(natural.get(type));
  }

  /** The class that an operand asks for, or null if it asks for none. */
  public static @Nullable RegisterClass requiredBy(OperandType type) {
    if (type instanceof OperandType.InRegister in) {
      return in.registerClass();
    }
    return type instanceof OperandType.RegisterOrImmediate in ? in.registerClass() : null;
  }

  /** Whether every register of a class may stand in an operand. */
  public boolean fits(RegisterClass registerClass, OperandType type) {
    RegisterClass required = requiredBy(type);
    return required == null
        || superclasses.getOrDefault(registerClass, Set.of()).contains(required);
  }

  /** The instruction with {@code isMoveReg} that copies from one class to another. */
  public Optional<Opcode> move(RegisterClass to, RegisterClass from) {
    for (InstructionDescriptor move : moves) {
      if (fits(to, move.operands().get(0).type()) && fits(from, move.operands().get(1).type())) {
        return Optional.of(move.opcode());
      }
    }
    return Optional.empty();
  }

  /** Whether an instruction only copies its second operand to its first. */
  public boolean isMove(MachineInstruction instruction) {
    for (InstructionDescriptor move : moves) {
      if (move.opcode().equals(instruction.opcode())) {
        return true;
      }
    }
    return false;
  }

  /** Drops the copies of a register to itself. */
  public void removeIdleMoves(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      block.instructions().removeIf(it -> isMove(it) && it.operand(0).equals(it.operand(1)));
    }
  }
}
