package dev.jtblgen.model.internal.pattern;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The value types of a description, and the sets of them that a name or a record allows. */
final class ValueTypes {
  private final Map<String, Long> sizes = new HashMap<>();
  private final Map<String, Set<String>> families = new HashMap<>();

  ValueTypes(RecordSet records) {
    List<Definition> types = records.derivedFrom("ValueType");
    types.forEach(type -> sizes.put(type.name(), type.getInt("Size")));
    family("Any", types, type -> type.getInt("Size") > 0 || type.name().equals("OtherVT"));
    family("iAny", types, type -> type.getBit("isInteger"));
    family("fAny", types, type -> type.getBit("isFP"));
    family("vAny", types, type -> type.getBit("isVector"));
    for (String pointer : List.of("iPTR", "pAny")) {
      family(pointer, types, type -> type.getBit("isInteger") && !type.getBit("isVector"));
    }
  }

  private void family(String name, List<Definition> types, Predicate<Definition> test) {
    families.put(name, namesOf(types.stream().filter(test).toList()));
  }

  private static Set<String> namesOf(List<Definition> types) {
    return types.stream().map(Definition::name).collect(Collectors.toSet());
  }

  /** Whether {@code name} stands for a whole family, as {@code iPTR} does. */
  boolean isFamily(String name) {
    return families.containsKey(name);
  }

  Set<String> named(String name) {
    return families.getOrDefault(name, Set.of(name));
  }

  Set<String> named(List<String> names) {
    if (names.size() == 1) {
      return named(names.get(0));
    }
    Set<String> types = new HashSet<>();
    names.forEach(name -> types.addAll(named(name)));
    return types;
  }

  long size(String type) {
    return sizes.getOrDefault(type, 0L);
  }

  /** The names, of types or families, that a value type, class or operand allows. */
  static List<String> allowedBy(Definition bound) {
    if (bound.isSubclassOf("ValueType")) {
      return List.of(bound.name());
    }
    if (bound.isSubclassOf("RegisterOperand")) {
      return allowedBy(bound.getDef("RegClass"));
    }
    if (bound.isSubclassOf("RegisterClass")) {
      return bound.getDefs("RegTypes").stream().map(Definition::name).toList();
    }
    return List.of(bound.isSubclassOf("Operand") ? bound.getDef("Type").name() : "iPTR");
  }

  /** A set of types in a few words. */
  String describe(Set<String> types) {
    if (types.size() > 4) {
      if (named("iAny").containsAll(types)) {
        return "an integer";
      }
      return named("fAny").containsAll(types) ? "a floating-point type" : "a vector or a number";
    }
    return types.stream().sorted(Identifiers.NATURAL_ORDER).collect(joining(" or "));
  }
}
