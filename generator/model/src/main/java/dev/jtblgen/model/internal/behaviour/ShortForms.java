package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A short instruction does what the long one of its {@code CompressPat} does. */
final class ShortForms {
  private final Map<Definition, List<Definition>> rules = new HashMap<>();

  ShortForms(Description description) {
    if (description.records().findClass("_Compression").isPresent()) {
      description.records().derivedFrom("CompressPat").stream()
          .sorted(Definition.DEFINITION_ORDER)
          .forEach(
              rule ->
                  rule.getDag("Output")
                      .operatorDef()
                      .ifPresent(
                          it -> rules.computeIfAbsent(it, key -> new ArrayList<>()).add(rule)));
    }
  }

  /** The step of the first rule that covers every use of {@code instruction}. */
  Optional<Expr> longForm(Instruction instruction, Scope user) {
    for (Definition rule : rules.getOrDefault(instruction.record(), List.of())) {
      Scope scope = Scope.closed(user.translation, rule, "Input");
      if (bindOperands(instruction.operands(), rule.getDag("Output").arguments(), scope)) {
        return Optional.of(scope.step(Dags.translate(rule.getDag("Input"), scope)));
      }
    }
    return Optional.empty();
  }

  /**
   * Binds the rule's names to the short instruction's operands, of which tied inputs may be left
   * out. Returns false if the rule fixes an operand, since it then says nothing of the operand's
   * other values.
   */
  private static boolean bindOperands(
      OperandList operands, List<Value.Argument> given, Scope scope) {
    boolean hasTied = given.size() == operands.flat().size();
    int next = 0;
    for (int at = 0; at < operands.flat().size(); at++) {
      if (operands.flat().get(at).tiedTo().isPresent()) {
        next += hasTied ? 1 : 0;
        continue;
      }
      if (next >= given.size()) {
        return false;
      }
      Optional<String> name = given.get(next++).name();
      if (name.isEmpty() && takesOneRegister(operands.flat().get(at), scope)) {
        continue;
      }
      if (name.isEmpty() || scope.find(name.get()).isPresent()) {
        return false;
      }
      scope.bind(name.get(), Operands.flat(at, scope));
    }
    return true;
  }

  private static boolean takesOneRegister(Operand operand, Scope scope) {
    return operand.kind() instanceof Operand.Kind.InClass in
        && scope.processor().members(in.registerClass()).size() == 1;
  }
}
