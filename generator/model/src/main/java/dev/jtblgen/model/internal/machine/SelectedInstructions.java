package dev.jtblgen.model.internal.machine;

import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that each instruction that a {@code Machine} selects reaches the output. */
final class SelectedInstructions {
  /** On some machines these need no code. */
  private static final Set<String> MAY_VANISH = Set.of("ATOMIC_FENCE", "NAMED");

  /** These may leave the bits of their operand as they are. */
  private static final Set<String> CASTS = Set.of("ANY_EXTEND", "BITCAST", "TRUNCATE");

  private final Description description;
  private final InstructionModel instructions;
  private final Map<String, Instruction> byName = new HashMap<>();

  SelectedInstructions(Description description, InstructionModel instructions) {
    this.description = description;
    this.instructions = instructions;
    instructions.instructions().forEach(each -> byName.put(each.name(), each));
  }

  void check(SelectionModel selection) {
    selection.patterns().forEach(rule -> check(rule.result(), rule.match().rootOperation()));
    instructions.instructions().stream()
        .filter(each -> each.flags().contains("IS_MOVE_REG"))
        .forEach(each -> check(each, "COPY"));
  }

  private void check(Result result, String operation) {
    if (result instanceof Result.Emit emit) {
      Instruction instruction = emit.isStandard() ? null : byName.get(emit.opcode());
      if (instruction != null) {
        check(instruction, operation);
      }
      // An inner instruction may only hand a value on to the one that does the work.
      emit.inputs().forEach(input -> check(input, "BITCAST"));
    }
  }

  private void check(Instruction instruction, String operation) {
    if (!instruction.steps().isEmpty()) {
      return;
    }
    String start = "'" + instruction.record().name() + "' is selected, but ";
    if (instruction.record().getBit("usesCustomInserter")) {
      report(
          instruction,
          "usesCustomInserter",
          start + "a Machine has no custom inserter; give it Steps, or select real instructions");
    } else if (instruction.assembly().isBlank() && !mayVanish(instruction, operation)) {
      report(
          instruction,
          "AsmString",
          start + "has neither an AsmString nor Steps, so it would be missing from the output");
    }
  }

  private static boolean mayVanish(Instruction instruction, String operation) {
    List<Operand> operands = instruction.operands().flat();
    return instruction.operands().outputCount() == 0
        ? MAY_VANISH.contains(operation)
        : CASTS.contains(operation) && operands.size() == 2 && operands.get(1).tiedTo().isPresent();
  }

  private void report(Instruction instruction, String field, String message) {
    description.report(instruction.record().errorAt(field, MachineReader.TAG, message));
  }
}
