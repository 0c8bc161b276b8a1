package dev.jtblgen.codegen.internal.select;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.machine.RegisterClasses;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.Part;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.SubRegisterIndex;
import dev.jtblgen.mc.select.Selection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes each {@link StandardOpcode} as copies. Each makes a register of its own, since its inputs
 * may be read again; the copies coalesce.
 */
final class StandardInstructions {
  private final InstructionWriter writer;
  private final RegisterClasses classes;

  StandardInstructions(InstructionWriter writer, RegisterClasses classes) {
    this.writer = writer;
    this.classes = classes;
  }

  /** Returns the register that holds the result. */
  VirtualRegister emit(
      StandardOpcode opcode, List<Selection> inputs, @Nullable RegisterClass wanted) {
    return switch (opcode) {
      case COPY -> inRegister(inputs.get(0), wanted);
      case COPY_TO_REGCLASS ->
          writer.copyOf(
              writer.value(inputs.get(0), OperandType.anyRegister()), classOf(inputs.get(1)));
      case IMPLICIT_DEF -> {
        if (wanted == null) {
          throw writer.refuse("nothing says which class an IMPLICIT_DEF has");
        }
        yield writer.undefined(wanted);
      }
      case EXTRACT_SUBREG -> {
        SubRegisterIndex index = indexOf(inputs.get(1));
        Part part = part(withPart(inRegister(inputs.get(0), holderOf(index, null)), index), index);
        boolean isWanted =
            wanted != null && classes.move(new VirtualRegister(wanted, 0), part).isPresent();
        yield writer.copyOf(
            part,
            isWanted
                ? requireNonNull(wanted)
                : classes
                    .holding(part)
                    .orElseThrow(
                        () -> writer.refuse("no register class holds the part " + index.name())));
      }
      case INSERT_SUBREG -> {
        SubRegisterIndex index = indexOf(inputs.get(2));
        VirtualRegister base = inRegister(inputs.get(0), holderOf(index, wanted));
        RegisterClass holder = classes.likeWith(base.registerClass(), index);
        MachineOperand inserted = laneValue(inputs.get(1), holder, index);
        VirtualRegister whole = writer.copyOf(base, holder);
        insert(whole, index, inserted);
        yield whole;
      }
      case REG_SEQUENCE -> sequence(classOf(inputs.get(0)), inputs.subList(1, inputs.size()));
    };
  }

  private VirtualRegister sequence(RegisterClass registerClass, List<Selection> pairs) {
    Map<SubRegisterIndex, MachineOperand> values = new LinkedHashMap<>();
    for (int at = 0; at < pairs.size(); at += 2) {
      SubRegisterIndex index = indexOf(pairs.get(at + 1));
      if (!(pairs.get(at) instanceof Selection.Instruction nested
          && nested.opcode() == StandardOpcode.IMPLICIT_DEF)) {
        values.put(index, laneValue(pairs.get(at), registerClass, index));
      }
    }
    VirtualRegister whole = writer.undefined(registerClass);
    values.forEach((index, value) -> insert(whole, index, value));
    return whole;
  }

  private MachineOperand laneValue(Selection input, RegisterClass whole, SubRegisterIndex index) {
    if (input instanceof GraphNode node && node.isLeaf()) {
      // Not shared with other users of the constant, so that it is made in its lane.
      return writer.materialize(node);
    }
    return writer.value(
        input,
        classes
            .holding(part(new VirtualRegister(whole, 0), index))
            .map(OperandType::register)
            .orElse(OperandType.anyRegister()));
  }

  private void insert(VirtualRegister whole, SubRegisterIndex index, MachineOperand value) {
    writer.copy(part(whole, index), value);
  }

  /** The value may be in a register that has no such part, as an address register has no byte. */
  private VirtualRegister withPart(VirtualRegister value, SubRegisterIndex index) {
    RegisterClass holder = classes.likeWith(value.registerClass(), index);
    return holder.equals(value.registerClass()) ? value : writer.copyOf(value, holder);
  }

  private Part part(VirtualRegister whole, SubRegisterIndex index) {
    if (classes.file().part(whole.registerClass(), index).isEmpty()) {
      throw writer.refuse(
          "the registers of %s have no part %s"
              .formatted(whole.registerClass().name(), index.name()));
    }
    return new Part(whole, index);
  }

  private @Nullable RegisterClass holderOf(SubRegisterIndex index, @Nullable RegisterClass wanted) {
    return wanted != null && classes.file().part(wanted, index).isPresent()
        ? wanted
        : classes.widestWith(index).orElse(null);
  }

  /** The input in whichever class it has; {@code wanted} decides only where it has none. */
  private VirtualRegister inRegister(Selection input, @Nullable RegisterClass wanted) {
    MachineOperand value =
        writer.value(
            input, wanted == null ? OperandType.anyRegister() : OperandType.register(wanted));
    if (value instanceof VirtualRegister register) {
      return register;
    }
    if (wanted == null) {
      throw writer.refuse(
          "nothing says which class " + MachineFunction.show(value) + " is copied to");
    }
    return writer.copyOf(value, wanted);
  }

  private static SubRegisterIndex indexOf(Selection input) {
    return ((Selection.Index) input).index();
  }

  private static RegisterClass classOf(Selection input) {
    return ((Selection.InClass) input).registerClass();
  }
}
