package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out which instructions branch, call or return, from what they are selected for. */
final class ControlFlags {
  private static final Map<String, List<String>> BY_OPERATION =
      Map.of(
          "BR",
          List.of("isBranch", "isTerminator"),
          "BRCOND",
          List.of("isBranch", "isTerminator"),
          "ISD::BRIND",
          List.of("isBranch", "isIndirectBranch", "isTerminator"),
          "CALL",
          List.of("isCall"),
          "RETURN",
          List.of("isReturn", "isTerminator"),
          "RETURN_AND_POP",
          List.of("isReturn", "isTerminator"),
          "TAIL_CALL",
          List.of("isCall", "isReturn", "isTerminator"));

  private final Map<Definition, Set<String>> fields = new HashMap<>();

  ControlFlags(RecordSet records) {
    for (Definition instruction : records.derivedFrom("Instruction")) {
      instruction.findList("Pattern").orElse(List.of()).forEach(tree -> note(tree, instruction));
    }
    for (Definition pattern : records.derivedFrom("Pattern")) {
      for (Value result : pattern.findList("ResultInstrs").orElse(List.of())) {
        rootOf(result)
            .ifPresent(
                root -> pattern.findValue("PatternToMatch").ifPresent(tree -> note(tree, root)));
      }
    }
  }

  private static Optional<Definition> rootOf(Value tree) {
    return tree instanceof Value.Dag dag ? dag.operatorDef() : Optional.empty();
  }

  private void note(Value source, Definition instruction) {
    Optional<Definition> root = rootOf(source);
    Set<Definition> seen = new HashSet<>();
    while (root.filter(it -> it.isSubclassOf("PatFrags") && seen.add(it)).isPresent()) {
      root = root.get().getList("Fragments").stream().findFirst().flatMap(ControlFlags::rootOf);
    }
    root.flatMap(node -> node.findString("Operation").or(() -> node.findString("Opcode")))
        .map(BY_OPERATION::get)
        .ifPresent(fields.computeIfAbsent(instruction, key -> new HashSet<>())::addAll);
  }

  /** Whether a field such as {@code isBranch} holds, whatever the record says. */
  boolean implies(Definition instruction, String field) {
    return fields.getOrDefault(instruction, Set.of()).contains(field);
  }
}
