package dev.jtblgen.model.internal;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.register.RegisterReader;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Warns of instructions that are legal, and probably not what was meant. */
final class InstructionLint {
  private static final String TAG = "unprinted-operand";
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\$|\\\\.|\\$(\\w+)|\\$\\{([\\w.]+)");

  private final Description description;
  private final RegisterReader registers;

  private InstructionLint(Description description, RegisterReader registers) {
    this.description = description;
    this.registers = registers;
  }

  static void check(Description description, InstructionModel model, RegisterReader registers) {
    InstructionLint lint = new InstructionLint(description, registers);
    lint.checkNamespaces(model.instructions().stream().map(Instruction::record).toList());
    if (description.library().isStrict() && !description.hasErrors()) {
      model.instructions().forEach(lint::checkPrinted);
    }
  }

  /**
   * Java needs no namespace, so under our library only a namespace that some instructions have and
   * others lack is a mistake.
   */
  private void checkNamespaces(List<Definition> instructions) {
    List<Definition> without =
        instructions.stream()
            .filter(each -> each.findString("Namespace").orElse("").isEmpty())
            .sorted(Definition.DEFINITION_ORDER)
            .toList();
    if (without.isEmpty()
        || (description.library().isStrict() && without.size() == instructions.size())) {
      return;
    }
    Definition first = without.get(0);
    description.warn(
        first,
        "Namespace",
        "no-namespace",
        "'%s' has no Namespace%s; add let Namespace = \"%s\""
            .formatted(
                first.name(),
                without.size() == 1
                    ? ""
                    : ", nor have " + (without.size() - 1) + " more instructions",
                description.targetName()));
  }

  private void checkPrinted(Instruction instruction) {
    // A pseudo-instruction's text, if it has any, is only a comment.
    if (instruction.assembly().isBlank() || instruction.record().getBit("isPseudo")) {
      return;
    }
    OperandList operands = instruction.operands();
    Set<String> printed = new HashSet<>();
    Matcher reference = REFERENCE.matcher(instruction.assembly());
    while (reference.find()) {
      String name = reference.group(1) != null ? reference.group(1) : reference.group(2);
      if (name != null) {
        Optional<OperandList.Group> group = operands.find(name);
        if (group.isEmpty()) {
          // A misspelt name is an error of its own.
          return;
        }
        operands
            .flat()
            .subList(group.get().first(), group.get().first() + group.get().count())
            .forEach(each -> printed.add(each.name()));
      }
    }
    for (Operand operand : operands.flat()) {
      if (operand.tiedTo().isPresent() && printed.contains(operand.name())) {
        printed.add(operand.tiedTo().get());
      }
    }
    List<String> missing =
        operands.flat().stream()
            .filter(
                each ->
                    !printed.contains(each.name())
                        && each.tiedTo().isEmpty()
                        && !hasOneChoice(each))
            .map(each -> "$" + each.name())
            .toList();
    if (missing.isEmpty()) {
      return;
    }
    Definition record = instruction.record();
    String message =
        "the assembly of '" + record.name() + "' leaves out " + String.join(" and ", missing);
    if (wouldLoseBits(record, missing)) {
      description.report(Description.error(record, "AsmString", TAG, message).diagnostic());
    } else {
      description.warn(record, "AsmString", TAG, message);
    }
  }

  /** A compiler prints text, so an operand that is only in the bits never reaches the machine. */
  private boolean wouldLoseBits(Definition record, List<String> missing) {
    return !description.records().derivedFrom("Machine").isEmpty()
        && !record.getStrings("NoWarn").contains(TAG)
        && Instruction.isEncoded(record)
        && record.getBits("Inst").bits().stream()
            .anyMatch(
                it -> it instanceof Value.FieldBit bit && missing.contains("$" + bit.field()));
  }

  /** Assembly need not name an operand whose class has one register, such as an accumulator. */
  private boolean hasOneChoice(Operand operand) {
    Definition type =
        operand.type().isSubclassOf("RegisterOperand")
            ? operand.type().getDef("RegClass")
            : operand.type();
    return type.isSubclassOf("RegisterClass") && registers.members(type, "MemberList").size() == 1;
  }
}
