package dev.jtblgen.emit.internal.diff;

import dev.jtblgen.emit.internal.facts.TargetFacts;
import dev.jtblgen.emit.internal.java.Constants;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** What code that uses a target's generated Java can depend on. */
final class JavaSurface {
  /**
   * Something that users name.
   *
   * @param isRequired whether users must implement it
   */
  private record Member(String name, String signature, boolean isRequired) {}

  private final TargetFacts target;
  private final String prefix;
  private final Map<String, Member> members = new HashMap<>();

  private JavaSurface(TargetFacts target, String prefix) {
    this.target = target;
    this.prefix = prefix;
    addSubtarget();
    addInstructions();
    RegisterModel registers = target.registers();
    constants(
        "Register", registers.registers().stream().map(RegisterModel.Register::name).toList());
    constants(
        "RegisterClass",
        registers.classes().stream().map(RegisterModel.RegisterClass::name).toList());
    constants("SubRegisterIndex", registers.subRegisterIndices());
    if (registers.nameIndices().size() > 1) {
      constants(
          "RegisterNames",
          registers.nameIndices().stream().map(RegisterModel.NameIndex::name).toList());
    }
    if (!target.subtarget().modes().isEmpty()) {
      constants(
          "HardwareMode",
          target.subtarget().modes().stream().map(SubtargetModel.Mode::name).toList());
    }
    TargetModel model = target.model();
    for (Hook hook : model.hooks()) {
      String kind = hook.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
      String detail =
          hook.kind() == Hook.Kind.SELECTOR ? "gives " + hook.detail() + " operands" : "";
      Member member = new Member(hook.name(), detail, model.codeIsJava());
      String arguments = hook.parameters().isEmpty() ? "" : " " + hook.parameters();
      members.put(
          "the "
              + kind
              + " hook "
              + prefix
              + "Hooks."
              + hook.name()
              + arguments.toLowerCase(Locale.ROOT),
          member);
    }
    model
        .calls()
        .ifPresent(
            calls -> {
              calls
                  .conventions()
                  .forEach(
                      each -> add("the method", prefix + "CallingConventions", each.name(), ""));
              calls
                  .calleeSaved()
                  .forEach(
                      each -> add("the constant", prefix + "CallingConventions", each.name(), ""));
            });
    model.assembly().ifPresent(unused -> add("the class", "", prefix + "Assembly", ""));
    if (model.codeIsJava() && model.hooks().isEmpty()) {
      add("the class", "", prefix + "Provider", "");
    }
    model.writers().stream()
        .skip(1)
        .forEach(each -> add("the class", "", prefix + "AsmWriterVariant" + each.variant(), ""));
  }

  /** One sentence for each break. {@code renamed} gives the new name of a record that has one. */
  static List<String> breaks(TargetFacts before, TargetFacts after, Map<String, String> renamed) {
    String prefix = before.model().name();
    Map<String, Member> old = new JavaSurface(before, prefix).members;
    Map<String, Member> fresh = new JavaSurface(after, prefix).members;
    List<String> breaks = new ArrayList<>();
    if (!prefix.equals(after.model().name())) {
      breaks.add("every class starts with " + after.model().name() + ", not " + prefix);
    }
    old.forEach(
        (what, was) -> {
          Member is = fresh.get(what);
          String newName = renamed.get(was.name());
          if (is == null) {
            boolean isRenamed =
                newName != null
                    && what.endsWith(was.name())
                    && fresh.containsKey(
                        what.substring(0, what.length() - was.name().length()) + newName);
            breaks.add(what + (isRenamed ? " is renamed to " + newName : " is gone"));
          } else if (!is.signature().equals(was.signature())) {
            breaks.add(what + " " + was.signature() + ", and now " + is.signature());
          }
        });
    fresh.forEach(
        (what, is) -> {
          if (is.isRequired() && !old.containsKey(what)) {
            breaks.add(what + " is new, and must be implemented");
          }
        });
    breaks.sort(Identifiers.NATURAL_ORDER);
    return breaks;
  }

  private void add(String kind, String owner, String name, String signature) {
    members.put(
        kind + " " + (owner.isEmpty() ? "" : owner + ".") + name,
        new Member(name, signature, false));
  }

  private void constants(String suffix, List<String> names) {
    constants(suffix, names, false);
  }

  private void constants(String suffix, List<String> names, boolean isLazy) {
    names.forEach(name -> add("the constant", prefix + suffix, name, ""));
    add(
        "the type",
        "",
        prefix + suffix,
        Constants.isSplit(names.size(), isLazy)
            ? "is an interface, with no switch or valueOf"
            : "is an enum");
  }

  private void addSubtarget() {
    SubtargetModel subtarget = target.subtarget();
    String owner = prefix + "Subtarget";
    constants("Feature", subtarget.features().stream().map(SubtargetModel.Feature::name).toList());
    subtarget.features().forEach(each -> add("the feature key", "", '"' + each.key() + '"', ""));
    subtarget.processors().forEach(each -> add("the processor", "", '"' + each.name() + '"', ""));
    for (SubtargetModel.Attribute each : subtarget.attributes()) {
      add(
          "the accessor",
          owner,
          each.accessor() + "(" + each.index().map(JavaSurface::type).orElse("") + ")",
          "returns " + type(each.kind()));
      if (!each.key().isEmpty()) {
        add("the feature key", "", '"' + each.key() + '"', "");
      }
    }
    for (SubtargetModel.Enumeration each : subtarget.enumerations()) {
      each.constants().forEach(name -> add("the constant", owner + "." + each.name(), name, ""));
      if (!each.spellings().isEmpty()) {
        add("the method", owner + "." + each.name(), "spelling()", "");
      }
    }
  }

  private static String type(Kind kind) {
    if (kind instanceof Kind.Enumerated enumerated) {
      return enumerated.enumeration();
    }
    return kind instanceof Kind.Truth ? "boolean" : kind instanceof Kind.Text ? "String" : "long";
  }

  private void addInstructions() {
    InstructionModel model = target.model().instructions().orElseThrow();
    constants(
        "Opcode",
        model.instructions().stream().map(Instruction::name).toList(),
        model.hasLazyOpcodes());
    model
        .instructions()
        .forEach(
            each ->
                add(
                    "the constant",
                    prefix + "Opcode",
                    each.name(),
                    "takes " + operands(each, target)));
    for (InstructionModel.FlagField field : model.flagFields()) {
      int width = field.bits().size();
      String type =
          field
              .enumeration()
              .orElse(width == 1 ? "boolean" : width < Integer.SIZE ? "int" : "long");
      add(
          "the accessor",
          prefix + "InstructionInfo",
          field.accessor() + "(opcode)",
          "returns " + type);
    }
    model
        .enumerations()
        .forEach(
            type ->
                type.cases().forEach(each -> add("the constant", type.name(), each.name(), "")));
    model
        .relocations()
        .forEach(each -> add("the constant", prefix + "Relocations", each.name(), ""));
    model.encodedOperands().values().stream()
        .flatMap(range -> range.encoded().stream())
        .forEach(each -> add("the constant", prefix + "Ranges", each.name(), ""));
  }

  /** As in {@code (out GPR:$d, GPR:$a)}, with compound operands in their parts. */
  static String operands(Instruction instruction, TargetFacts target) {
    OperandList operands = instruction.operands();
    StringJoiner text = new StringJoiner(", ", "(", ")");
    for (int index = 0; index < operands.flat().size(); index++) {
      Operand operand = operands.flat().get(index);
      text.add(
          (index < operands.outputCount() ? "out " : "")
              + target.names().of(operand.type())
              + ":$"
              + operand.name());
    }
    return (operands.isVariadic() ? text.add("...") : text).toString();
  }
}
