package dev.jtblgen.model.internal.assembly;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.ImpliedPredicates;
import dev.jtblgen.model.internal.common.JavaCode;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Collects the predicates of instructions and aliases, and words what a user needs for each. */
final class Requirements {
  private final Description description;
  private final SortedMap<String, AssemblyModel.Requirement> all = new TreeMap<>();

  Requirements(Description description) {
    this.description = description;
  }

  List<AssemblyModel.Requirement> all() {
    return List.copyOf(all.values());
  }

  /** The names of a record's predicates that can fail. */
  List<String> of(Definition record) {
    SortedSet<String> names = new TreeSet<>();
    for (Definition predicate : ImpliedPredicates.of(record, description.library())) {
      String name = description.names().of(predicate);
      if (all.containsKey(name)) {
        names.add(name);
        continue;
      }
      String condition = conditionOf(predicate);
      if (!condition.isEmpty()) {
        names.add(name);
        all.put(name, new AssemblyModel.Requirement(name, condition, need(predicate, condition)));
      }
    }
    return List.copyOf(names);
  }

  /** Java that tests for features such as {@code +a} and {@code -b}. An unknown feature is off. */
  String testOf(List<String> signedKeys) {
    List<String> tests = new ArrayList<>();
    for (String signed : signedKeys) {
      String test =
          description.records().derivedFrom("SubtargetFeature").stream()
              .filter(it -> it.getString("Name").equals(signed.substring(1)))
              .map(it -> "subtarget.has(" + constantOf(it) + ")")
              .findFirst()
              .orElse("false");
      tests.add(signed.startsWith("-") ? "!" + test : test);
    }
    return tests.isEmpty() ? "true" : String.join(" && ", tests);
  }

  /** Under LLVM's library a {@code CondString} is C++, and matters only to the selector. */
  private String conditionOf(Definition predicate) {
    String java =
        description.library().codeIsJava() ? JavaCode.of(predicate, "CondString").strip() : "";
    if (!java.isEmpty()
        || (!description.library().codeIsJava()
            && !predicate.getBit("AssemblerMatcherPredicate"))) {
      return java;
    }
    return predicate.findDag("AssemblerCondDag").map(it -> condition(it, predicate)).orElse("");
  }

  private String condition(Value value, Definition predicate) {
    if (value instanceof Value.Def def && def.definition().isSubclassOf("SubtargetFeature")) {
      return "subtarget.has(" + constantOf(def.definition()) + ")";
    }
    if (value instanceof Value.Dag dag
        && dag.arguments().isEmpty()
        && !description.library().isStrict()) {
      return Boolean.toString(dag.operator().toString().equals("all_of"));
    }
    if (value instanceof Value.Dag dag && !dag.arguments().isEmpty()) {
      String operator = dag.operator().toString();
      if (List.of("all_of", "any_of", "not").contains(operator)) {
        return dag.arguments().stream()
            .map(it -> condition(it.value(), predicate))
            .collect(
                joining(
                    operator.equals("all_of") ? " && " : " || ",
                    operator.equals("not") ? "!(" : "(",
                    ")"));
      }
    }
    throw Description.error(
        predicate,
        "AssemblerCondDag",
        "assembler-predicate",
        value + " is not a feature, nor all_of, any_of or not of some");
  }

  private String constantOf(Definition feature) {
    return description.targetName() + "Feature." + description.names().of(feature);
  }

  private String need(Definition predicate, String condition) {
    List<String> keys = new ArrayList<>();
    for (Definition feature : description.records().derivedFrom("SubtargetFeature")) {
      String key = feature.getString("Name");
      String accessor = "subtarget." + Identifiers.member(feature.getString("FieldName")) + "()";
      String test = "subtarget.has(" + constantOf(feature) + ")";
      if ((condition.equals(accessor) && feature.getString("Value").equals("true"))
          || List.of(test, "(" + test + ")").contains(condition)) {
        return "the feature '%s' (-mattr=+%s)".formatted(key, key);
      }
      if (condition.contains(accessor) || condition.contains(test)) {
        keys.add("'" + key + "'");
      }
    }
    String name =
        predicate
            .findString("PredicateName")
            .filter(it -> !it.isEmpty())
            .orElse(description.names().of(predicate));
    return keys.isEmpty()
        ? name
        : name
            + ", which depends on the feature"
            + (keys.size() == 1 ? " " : "s ")
            + String.join(", ", keys);
  }
}
