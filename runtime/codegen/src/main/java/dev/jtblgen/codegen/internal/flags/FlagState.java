package dev.jtblgen.codegen.internal.flags;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.machine.FlagTable;
import dev.jtblgen.mc.machine.FlagTable.Code;
import dev.jtblgen.mc.machine.FlagTable.Comparison;
import dev.jtblgen.mc.select.Condition;
import java.util.ArrayList;
import java.util.List;

/** The fact that the flags hold the result of comparing two registers or constants. */
record FlagState(Comparison comparison, ValueType type, MachineOperand left, MachineOperand right) {
  /**
   * A state that an instruction leaves. An output stands for its new value, and an input for the
   * value that was read.
   */
  record After(FlagState state, boolean leftIsOutput, boolean rightIsOutput) {}

  /** The states that an instruction leaves, if it has the opcode {@code opcode}. */
  static List<After> after(
      MachineInstruction instruction, Opcode opcode, InstructionEffects effects) {
    List<FlagTable.Setting> settings = new ArrayList<>();
    // A reader may be predicated, and then sets nothing if its condition fails.
    if (Mark.on(instruction, Mark.Reads.class) == null) {
      settings.addAll(effects.table().settings(opcode));
    }
    Mark.Compares mark = Mark.on(instruction, Mark.Compares.class);
    if (mark != null) {
      mark.test().compared().ifPresent(settings::add);
    }
    int outputs = effects.describe(instruction).outputCount();
    List<After> states = new ArrayList<>();
    for (FlagTable.Setting each : settings) {
      states.add(
          new After(
              of(each, instruction),
              each.left() instanceof Step.Copied left && left.index() < outputs,
              each.right() instanceof Step.Copied right && right.index() < outputs));
    }
    return states;
  }

  static FlagState of(FlagTable.Setting setting, MachineInstruction instruction) {
    MachineInstruction both =
        new Step(instruction.opcode(), List.of(setting.left(), setting.right())).of(instruction);
    return new FlagState(
        setting.comparison(),
        setting.type(),
        FlagQuery.normal(both.operand(0), setting.type()),
        FlagQuery.normal(both.operand(1), setting.type()));
  }

  FlagQuery asking(Condition relation) {
    return new FlagQuery(relation, type, left, right);
  }

  /** Whether {@code code} would answer the question, if it were about this state's operands. */
  boolean answersBy(Code code, FlagQuery question) {
    return type.equals(question.type())
        && code.equals(FlagQuery.codeFor(comparison, question.relation(), type));
  }
}
