package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.register.RegisterReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads the operands of steps that are computed: parts of registers, sums and relocations. */
final class ComputedSources {
  private final Description description;
  private final StepChecker checker;
  private final Map<String, List<RegisterModel.SubRegister>> parts = new HashMap<>();

  ComputedSources(Description description, StepChecker checker) {
    this.description = description;
    this.checker = checker;
  }

  static boolean isComputed(Value.Dag dag) {
    return dag.operatorDef()
        .filter(
            it ->
                it.isSubclassOf("Relocation")
                    || it.isSubclassOf("SubRegIndex")
                    || it.name().equals("add"))
        .isPresent();
  }

  PseudoStep.Source read(
      Definition operator,
      List<PseudoStep.Source> operands,
      Instruction owner,
      Function<String, DiagnosticException> error) {
    List<Operand> own = owner.operands().flat();
    if (operator.isSubclassOf("SubRegIndex")) {
      if (operands.size() != 1 || checker.choicesFor(operands.get(0), own).isEmpty()) {
        throw error.apply(
            "'"
                + operator.name()
                + "' takes one register, or the $name of an operand that has a register class");
      }
      return subRegister(description.names().of(operator), operands.get(0), own, error);
    }
    if (operator.isSubclassOf("Relocation")) {
      if (operands.size() != 1 || !isVariableNumber(operands.get(0), own)) {
        throw error.apply("'" + operator.name() + "' takes the $name of one immediate operand");
      }
      return relocated(operator, operands.get(0), owner, error);
    }
    if (operands.size() != 2
        || !isVariableNumber(operands.get(0), own)
        || !(operands.get(1) instanceof PseudoStep.FixedNumber addend)) {
      throw error.apply(
          "'add' takes the $name of an immediate operand and then a number, as in (add $offset, 1)");
    }
    return new PseudoStep.Sum(operands.get(0), addend.value());
  }

  private static boolean isVariableNumber(PseudoStep.Source source, List<Operand> own) {
    return !StepChecker.isRegister(source, own)
        && !(source instanceof PseudoStep.FixedNumber || source instanceof PseudoStep.NoRegister);
  }

  private PseudoStep.Source relocated(
      Definition relocation,
      PseudoStep.Source whole,
      Instruction owner,
      Function<String, DiagnosticException> error) {
    if (relocation.getBit("IsRelative") && owner.assembly().isEmpty()) {
      throw error.apply(
          "'%s' is relative, so only the assembler can replace '%s': give it an AsmString"
              .formatted(relocation.name(), owner.name()));
    }
    return new PseudoStep.Applied(description.names().of(relocation), whole);
  }

  private PseudoStep.Source subRegister(
      String index,
      PseudoStep.Source whole,
      List<Operand> own,
      Function<String, DiagnosticException> error) {
    List<String> choices = new ArrayList<>();
    for (String register : checker.choicesFor(whole, own)) {
      choices.add(
          partOf(register, index)
              .orElseThrow(
                  () ->
                      error.apply(
                          "a step names the part '%s' of an operand that may be %s, which has no such part; give the operand a class without %s"
                              .formatted(index, register, register))));
    }
    return whole instanceof PseudoStep.FixedRegister
        ? new PseudoStep.FixedRegister(choices.get(0))
        : new PseudoStep.SubRegister(index, whole, List.copyOf(choices));
  }

  /**
   * The sub-register at an index, which may lie inside another part, as the low byte lies in the
   * low half.
   */
  private Optional<String> partOf(String register, String index) {
    if (parts.isEmpty()) {
      new RegisterReader(description)
          .registers()
          .forEach(each -> parts.put(each.name(), each.subRegisters()));
    }
    List<RegisterModel.SubRegister> direct = parts.getOrDefault(register, List.of());
    return direct.stream()
        .filter(each -> each.index().equals(index))
        .map(RegisterModel.SubRegister::register)
        .findFirst()
        .or(
            () ->
                direct.stream()
                    .flatMap(each -> partOf(each.register(), index).stream())
                    .findFirst());
  }
}
