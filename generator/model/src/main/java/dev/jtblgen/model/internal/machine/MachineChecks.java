package dev.jtblgen.model.internal.machine;

import static dev.jtblgen.model.internal.machine.MachineReader.TAG;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.call.CallModel;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Checks that the patterns, registers and instructions of a description serve its {@code Machine}.
 */
final class MachineChecks {
  /** What no function can be compiled without, by the root of its pattern. */
  private static final SortedMap<String, String> NEEDED_PATTERNS =
      new TreeMap<>(
          Map.of(
              "ADD", "(add $a, $b), with which the stack pointer is moved",
              "BR", "(br bb:$target)",
              "CONSTANT", "a constant, such as (i32 imm:$value)",
              "LOAD", "(load $address), with which registers are reloaded",
              "RETURN", "(return)",
              "STORE", "(store $value, $address), with which registers are spilled"));

  private final Description description;
  private final RecordNames names;
  private final Definition record;
  private final RegisterModel registers;
  private final InstructionModel instructions;

  MachineChecks(
      Description description,
      Definition record,
      RegisterModel registers,
      InstructionModel instructions) {
    this.description = description;
    this.names = description.names();
    this.record = record;
    this.registers = registers;
    this.instructions = instructions;
  }

  void check(SelectionModel selection, CallModel calls) {
    checkPatterns(selection);
    checkLinkRegister();
    new ConventionChecks(description, record, registers, calls).check(selection);
    checkSizes();
    new SelectedInstructions(description, instructions).check(selection);
  }

  private void checkPatterns(SelectionModel selection) {
    Set<String> roots = new HashSet<>();
    selection.patterns().forEach(each -> roots.add(each.match().rootOperation()));
    NEEDED_PATTERNS.forEach(
        (root, pattern) -> {
          if (!roots.contains(root)) {
            description.report(record.error(TAG, "a Machine needs a pattern for " + pattern));
          }
        });
    if (instructions.instructions().stream()
        .noneMatch(
            each -> each.flags().contains("IS_MOVE_REG") && each.operands().flat().size() == 2)) {
      description.report(
          record.error(
              TAG,
              "a Machine needs an instruction that copies a register: one with isMoveReg, one"
                  + " output and one input"));
    }
  }

  private void checkLinkRegister() {
    Set<String> inClasses = new HashSet<>();
    registers.classes().forEach(each -> inClasses.addAll(each.members()));
    if (record
        .findDef("LinkRegister")
        .map(names::of)
        .filter(link -> !inClasses.contains(link))
        .isPresent()) {
      throw Description.error(
          record,
          "LinkRegister",
          TAG,
          "the link register must be in a register class, so that it can be saved; it is never allocated");
    }
  }

  /** An instruction of no size would make branches seem shorter than they are. */
  private void checkSizes() {
    if (description.records().derivedFrom("BranchTarget").isEmpty()
        && description.records().derivedFrom("EncodedLabel").isEmpty()) {
      return;
    }
    instructions.instructions().stream()
        .filter(each -> each.size() == 0 && !each.record().getString("AsmString").isEmpty())
        .filter(each -> !each.record().isSubclassOf("Steps"))
        .findFirst()
        .ifPresent(
            each ->
                description.warn(
                    each.record(),
                    "Size",
                    TAG,
                    "'"
                        + each.name()
                        + "' has neither Inst nor Size, so branches that do not reach may go unnoticed"));
  }
}
