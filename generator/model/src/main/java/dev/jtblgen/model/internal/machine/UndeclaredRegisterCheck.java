package dev.jtblgen.model.internal.machine;

import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Refuses steps that use a register which their pseudo-instruction does not declare. The allocator
 * sees only the pseudo-instruction, and may keep a value in any undeclared register.
 */
final class UndeclaredRegisterCheck {
  /** A smaller class is one of special registers, such as flags, where no values are kept. */
  private static final int LEAST_GENERAL_CLASS = 3;

  private final RegisterParts parts;
  private final Map<String, RegisterModel.RegisterClass> classes = new HashMap<>();
  private final Map<String, Instruction> instructions = new TreeMap<>();
  private final Set<String> allocatable = new HashSet<>();

  UndeclaredRegisterCheck(
      RegisterModel registerModel, InstructionModel instructionModel, List<String> reserved) {
    parts = new RegisterParts(registerModel);
    instructionModel.instructions().forEach(each -> instructions.put(each.name(), each));
    for (RegisterModel.RegisterClass each : registerModel.classes()) {
      classes.put(each.name(), each);
      if (each.isAllocatable() && each.members().size() >= LEAST_GENERAL_CLASS) {
        allocatable.addAll(parts.closure(each.members()));
      }
    }
    Set<String> kept = parts.closure(reserved);
    allocatable.removeIf(each -> !Collections.disjoint(parts.closure(List.of(each)), kept));
  }

  /**
   * Checks the instructions that the compiler selects. Calls are exempt, since they overwrite
   * registers anyway.
   */
  void check(SelectionModel selection) {
    Set<String> selected = new HashSet<>();
    selection.patterns().forEach(each -> selected.addAll(each.result().opcodes()));
    for (Instruction each : instructions.values()) {
      if ((selected.contains(each.name()) || each.flags().contains("IS_MOVE_REG"))
          && !each.flags().contains("IS_CALL")) {
        Set<String> declared = declaredBy(each);
        touchedBySteps(each)
            .flatMap(
                register ->
                    Stream.concat(
                        Stream.of(register), parts.closure(List.of(register)).stream().sorted()))
            .filter(register -> allocatable.contains(register) && !declared.contains(register))
            .findFirst()
            .ifPresent(
                register -> {
                  throw Description.error(
                      each.record(),
                      "Steps",
                      MachineReader.TAG,
                      ("a step of '%s' uses %s, where the compiler may keep a value; make it the ZeroRegister or"
                              + " Reserved, or list it in this instruction's Defs")
                          .formatted(each.name(), register));
                });
      }
    }
  }

  private Set<String> declaredBy(Instruction instruction) {
    List<String> declared = new ArrayList<>(instruction.uses());
    declared.addAll(instruction.defs());
    for (Operand operand : instruction.operands().flat()) {
      RegisterModel.RegisterClass own =
          operand.kind() instanceof Operand.Kind.InClass in
              ? classes.get(in.registerClass())
              : null;
      if (own != null && own.members().size() == 1) {
        declared.addAll(own.members());
      }
    }
    return parts.closure(declared);
  }

  private Stream<String> touchedBySteps(Instruction instruction) {
    List<String> touched = new ArrayList<>();
    for (PseudoStep step : instruction.steps()) {
      for (PseudoStep.Source source : step.sources()) {
        if (source instanceof PseudoStep.FixedRegister fixed) {
          touched.add(fixed.name());
        }
      }
      Instruction inner = instructions.get(step.opcode());
      if (inner != null) {
        touched.addAll(inner.defs());
        touchedBySteps(inner).forEach(touched::add);
      }
    }
    return touched.stream();
  }
}
