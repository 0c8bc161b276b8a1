package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.HookCall;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandEnum;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Collects the kinds of operand that have spellings or hooks. */
final class Styles {
  private final Description description;
  private final SortedMap<String, AssemblyModel.Style> styles = new TreeMap<>();

  Styles(Description description) {
    this.description = description;
  }

  /** The method that an operand's type names for a job, or the empty string. */
  static String method(Definition type, Hook.Kind kind) {
    Optional<String> named =
        switch (kind) {
          case ENCODER -> type.findString("EncoderMethod");
          case PARSER ->
              type.findDef("ParserMatchClass").flatMap(it -> it.findString("ParserMethod"));
          case DECODER ->
              type.findString("DecoderMethod")
                  .filter(it -> !it.isEmpty())
                  .or(() -> type.findDef("RegClass").flatMap(it -> it.findString("DecoderMethod")));
          default -> Optional.empty();
        };
    return named.orElse("");
  }

  List<AssemblyModel.Style> all() {
    return List.copyOf(styles.values());
  }

  /** Notes in {@code uses} the style of an operand, if it needs one for these hooks. */
  void use(
      OperandList.Group group,
      OperandList operands,
      Map<Hook.Kind, HookCall> methods,
      Map<String, String> uses) {
    List<OperandEnum.Case> cases =
        group.count() == 1
                && operands.flat().get(group.first()).kind()
                    instanceof Operand.Kind.Immediate immediate
            ? immediate.enumeration().map(OperandEnum::cases).orElse(List.of())
            : List.of();
    if (cases.isEmpty() && group.count() == 1 && methods.isEmpty()) {
      return;
    }
    String name = description.names().of(group.type());
    AssemblyModel.Style style =
        styles.computeIfAbsent(
            name,
            key ->
                new AssemblyModel.Style(
                    name, group.count(), cases, new TreeMap<>(), AssemblyModel.Tests.NONE));
    style.hooks().putAll(methods);
    uses.put(Encoding.nameOf(group, operands), name);
  }
}
