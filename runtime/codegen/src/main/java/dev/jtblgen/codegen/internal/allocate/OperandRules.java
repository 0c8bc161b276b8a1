package dev.jtblgen.codegen.internal.allocate;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The half of the {@link Checker} that needs no dataflow: the constraints on each instruction's own
 * operands.
 */
final class OperandRules {
  private final Code code;
  private final Set<Register> reserved;
  private final Map<MachineOperand, Set<Register>> choices = new HashMap<>();

  OperandRules(Code code, Set<Register> reserved) {
    this.code = code;
    this.reserved = reserved;
  }

  static IllegalStateException fault(Code code, String reason) {
    return new IllegalStateException(
        "the registers of '%s' are allocated wrongly: %s"
            .formatted(code.function.source().name(), reason));
  }

  void check(Block block, List<Change> changes) {
    List<NumberedInstruction> steps = new ArrayList<>();
    for (Change change : changes) {
      if (change instanceof Change.Kept kept) {
        steps.add(kept.step());
        kept.step().mentions.forEach(mention -> check(mention, kept.result()));
      } else if (change instanceof Change.Dropped dropped) {
        NumberedInstruction step = dropped.step();
        steps.add(step);
        require(
            step.isMove || step.isImplicitDef() || step.isRematerializable(), step, "is dropped");
      }
    }
    if (!steps.equals(block.steps)) {
      throw fault(code, "the instructions of a block have changed");
    }
  }

  private void check(VirtualOperand mention, MachineInstruction result) {
    NumberedInstruction step = mention.step;
    MachineOperand operand = result.operand(mention.index);
    if (operand instanceof PhysicalRegister physical) {
      require(
          choicesFor(step.instruction.operand(mention.index)).contains(physical.register()),
          step,
          "has a register of the wrong class");
      require(
          reserved.stream().noneMatch(each -> overlap(operand, new PhysicalRegister(each))),
          step,
          "has a reserved register");
    }
    List<OperandDescriptor> declared = step.descriptor.operands();
    if (mention.index < declared.size() && declared.get(mention.index).tiedTo().isPresent()) {
      require(
          operand.equals(result.operand(declared.get(mention.index).tiedTo().getAsInt())),
          step,
          "has a broken tie");
    }
    if (!mention.isOutput()) {
      return;
    }
    for (int other = 0; other < result.operands().size(); other++) {
      boolean isTie =
          other < declared.size() && declared.get(other).tiedTo().orElse(-1) == mention.index;
      boolean mustDiffer =
          other < step.descriptor.outputCount()
              || (declared.get(mention.index).isEarlyClobber() && !isTie);
      require(
          other == mention.index || !mustDiffer || !overlap(operand, result.operand(other)),
          step,
          "writes a register that another of its operands has");
    }
  }

  private Set<Register> choicesFor(MachineOperand operand) {
    MachineOperand anonymous =
        operand instanceof MachineOperand.Part part
            ? new MachineOperand.Part(unnumbered(part.whole()), part.index())
            : unnumbered((VirtualRegister) operand);
    return choices.computeIfAbsent(anonymous, key -> Set.copyOf(code.file.choicesFor(key)));
  }

  private static VirtualRegister unnumbered(VirtualRegister register) {
    return new VirtualRegister(register.registerClass(), 0);
  }

  private boolean overlap(MachineOperand first, MachineOperand second) {
    if (first instanceof PhysicalRegister one && second instanceof PhysicalRegister other) {
      return code.file.cells(one.register()).stream()
          .anyMatch(
              cell ->
                  !Collections.disjoint(
                      code.file.overlapping(cell), code.file.cells(other.register())));
    }
    return first.equals(second);
  }

  private void require(boolean condition, NumberedInstruction step, String otherwise) {
    if (!condition) {
      throw fault(code, step.instruction.opcode().name() + " " + otherwise);
    }
  }
}
