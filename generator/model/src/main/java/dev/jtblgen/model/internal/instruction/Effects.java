package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out from its pattern what an instruction does besides giving a value. */
final class Effects {
  enum Effect {
    LOAD("SDNPMayLoad"),
    STORE("SDNPMayStore"),
    SIDE_EFFECT("SDNPSideEffect");

    private final String property;

    Effect(String property) {
      this.property = property;
    }
  }

  private final Map<Definition, Set<Effect>> byOperator = new HashMap<>();

  /** For each instruction, the sources of the patterns whose result has no other instruction. */
  private final Map<Definition, List<Value>> selectedFor = new HashMap<>();

  /** LLVM goes by an instruction's first pattern alone. Under our library order never matters. */
  private final boolean usesOnlyFirst;

  Effects(RecordSet records, boolean usesOnlyFirst) {
    this.usesOnlyFirst = usesOnlyFirst;
    List<Definition> patterns = new ArrayList<>(records.derivedFrom("Pattern"));
    patterns.sort(Definition.NUMERIC_NAME_ORDER);
    for (Definition pattern : patterns) {
      List<Definition> used = new ArrayList<>();
      pattern
          .findList("ResultInstrs")
          .orElse(List.of())
          .forEach(result -> collectInstructions(result, used));
      Optional<Value> source =
          pattern.findValue("PatternToMatch").filter(tree -> !Values.usesNullFrag(tree));
      if (used.size() == 1 && source.isPresent()) {
        selectedFor.computeIfAbsent(used.get(0), key -> new ArrayList<>()).add(source.get());
      }
    }
  }

  private static void collectInstructions(Value tree, List<Definition> found) {
    if (tree instanceof Value.Dag dag) {
      dag.operatorDef().filter(it -> it.isSubclassOf("Instruction")).ifPresent(found::add);
      dag.arguments().forEach(argument -> collectInstructions(argument.value(), found));
    }
  }

  /** Whether its pattern does nothing but read the bits of an operand as another type. */
  static boolean isBitcast(Definition instruction) {
    List<Value> pattern = instruction.findList("Pattern").orElse(List.of());
    if (pattern.size() != 1
        || !(pattern.get(0) instanceof Value.Dag set)
        || set.arguments().size() != 2) {
      return false;
    }
    return withoutCasts(set.arguments().get(1).value()) instanceof Value.Dag node
        && node.operator().toString().equals("bitconvert")
        && node.arguments().stream().allMatch(it -> isPlainOperand(withoutCasts(it.value())));
  }

  private static boolean isPlainOperand(Value leaf) {
    return leaf instanceof Value.Def def
        ? Stream.of("SDNode", "PatFrags", "ComplexPattern")
            .noneMatch(def.definition()::isSubclassOf)
        : !(leaf instanceof Value.Dag);
  }

  private static Value withoutCasts(Value tree) {
    return tree instanceof Value.Dag dag
            && dag.arguments().size() == 1
            && dag.operatorDef().filter(it -> it.isSubclassOf("ValueType")).isPresent()
        ? withoutCasts(dag.arguments().get(0).value())
        : tree;
  }

  /** With no pattern to go by, an instruction is taken to have side effects. */
  Set<Effect> ofInstruction(Definition instruction) {
    List<Value> pattern = instruction.findList("Pattern").orElse(List.of());
    if (pattern.isEmpty() || pattern.stream().anyMatch(Values::usesNullFrag)) {
      pattern = selectedFor.getOrDefault(instruction, List.of());
      pattern = usesOnlyFirst && !pattern.isEmpty() ? pattern.subList(0, 1) : pattern;
    }
    if (pattern.isEmpty()) {
      return EnumSet.of(Effect.SIDE_EFFECT);
    }
    Set<Effect> found = EnumSet.noneOf(Effect.class);
    pattern.forEach(tree -> collect(tree, found));
    return found;
  }

  private void collect(Value tree, Set<Effect> found) {
    if (tree instanceof Value.Dag dag) {
      collect(dag.operator(), found);
      dag.arguments().forEach(argument -> collect(argument.value(), found));
    } else if (tree instanceof Value.Def def) {
      found.addAll(ofOperator(def.definition()));
    }
  }

  private Set<Effect> ofOperator(Definition operator) {
    Set<Effect> known = byOperator.get(operator);
    if (known != null) {
      return known;
    }
    Set<Effect> found = EnumSet.noneOf(Effect.class);
    // Stored first, so that a fragment that uses itself ends here; the pattern reader reports it.
    byOperator.put(operator, found);
    if (operator.isSubclassOf("PatFrags")) {
      operator.getList("Fragments").forEach(fragment -> collect(fragment, found));
    } else if (operator.isSubclassOf("Intrinsic")) {
      addIntrinsicEffects(namesIn(operator, "IntrProperties"), found);
    } else if (operator.isSubclassOf("SDNode") || operator.isSubclassOf("ComplexPattern")) {
      List<String> properties = namesIn(operator, "Properties");
      Arrays.stream(Effect.values())
          .filter(effect -> properties.contains(effect.property))
          .forEach(found::add);
    }
    return found;
  }

  private static void addIntrinsicEffects(List<String> properties, Set<Effect> found) {
    boolean reads = !properties.contains("IntrNoMem") && !properties.contains("IntrWriteMem");
    boolean writes = !properties.contains("IntrNoMem") && !properties.contains("IntrReadMem");
    if (reads) {
      found.add(Effect.LOAD);
    }
    if (writes) {
      found.add(Effect.STORE);
    }
    if (properties.contains("IntrHasSideEffects")
        || (reads
            && writes
            && !properties.contains("IntrArgMemOnly")
            && !properties.contains("IntrInaccessibleMemOnly")
            && !properties.contains("IntrInaccessibleMemOrArgMemOnly"))) {
      found.add(Effect.SIDE_EFFECT);
    }
  }

  private static List<String> namesIn(Definition record, String field) {
    return record.getDefs(field).stream().map(Definition::name).toList();
  }
}
