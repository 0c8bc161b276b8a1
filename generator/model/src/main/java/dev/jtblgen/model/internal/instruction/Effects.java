package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out from its pattern what an instruction does besides giving a value. */
final class Effects {
  enum Effect {
    LOAD("mayLoad", "SDNPMayLoad"),
    STORE("mayStore", "SDNPMayStore"),
    SIDE_EFFECT("hasSideEffects", "SDNPSideEffect");

    private final String field;
    private final String property;

    Effect(String field, String property) {
      this.field = field;
      this.property = property;
    }

    String field() {
      return field;
    }
  }

  private final Map<Definition, Set<Effect>> byOperator = new HashMap<>();

  /** With no pattern to go by, an instruction is taken to have side effects. */
  Set<Effect> ofInstruction(Definition instruction) {
    List<Value> pattern = instruction.findList("Pattern").orElse(List.of());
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
        || (reads && writes && !properties.contains("IntrArgMemOnly"))) {
      found.add(Effect.SIDE_EFFECT);
    }
  }

  private static List<String> namesIn(Definition record, String field) {
    return record.getDefs(field).stream().map(Definition::name).toList();
  }
}
