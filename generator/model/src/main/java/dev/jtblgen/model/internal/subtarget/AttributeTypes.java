package dev.jtblgen.model.internal.subtarget;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.WordLocator;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Enumeration;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the type of an attribute, declared or not, and checks values against it. */
final class AttributeTypes {
  /** What an enumeration that is not declared starts at. */
  static final String UNSET_CONSTANT = "NONE";

  private static final Pattern NUMBER = Pattern.compile("-?(0[xX][0-9a-fA-F]{1,15}|\\d{1,18})");

  /** The value that a feature gives an attribute, as the description writes it. */
  record Written(Definition feature, String index, String value) {}

  private final Description description;
  private final SortedMap<String, Enumeration> valueTypes = new TreeMap<>();
  private final SortedMap<String, SortedSet<String>> indexTypes = new TreeMap<>();

  AttributeTypes(Description description) {
    this.description = description;
  }

  /** The enums of values that have been found, by name. */
  Map<String, Enumeration> valueTypes() {
    return Collections.unmodifiableMap(valueTypes);
  }

  /** The enums that the attributes need, once they are read. */
  List<Enumeration> enumerations() {
    SortedMap<String, Enumeration> all = new TreeMap<>(valueTypes);
    indexTypes.forEach(
        (name, constants) ->
            all.put(name, new Enumeration(name, List.copyOf(constants), List.of())));
    return List.copyOf(all.values());
  }

  Kind declaredKind(String name, Definition declaration) {
    if (declaration.isSubclassOf("BooleanAttribute")) {
      return new Kind.Truth();
    }
    if (declaration.isSubclassOf("NumberAttribute")) {
      return new Kind.Numeric();
    }
    if (declaration.isSubclassOf("TextAttribute")) {
      return new Kind.Text();
    }
    List<String> constants =
        declaration.getStrings("Values").stream().map(AttributeTypes::constant).toList();
    List<String> spellings = declaration.getStrings("Spellings");
    if (new HashSet<>(constants).size() != constants.size()) {
      throw Description.error(declaration, "Values", "attribute-value", "a value is listed twice");
    }
    if (!spellings.isEmpty() && spellings.size() != constants.size()) {
      throw Description.error(
          declaration,
          "Spellings",
          "attribute-value",
          "there are " + spellings.size() + " spellings for " + constants.size() + " values");
    }
    String shared = declaration.getString("EnumName");
    if (shared.equals(declaration.getString("Name"))) {
      return enumerate(name, constants, spellings);
    }
    Enumeration wanted = new Enumeration(Identifiers.type(shared), constants, spellings);
    return wanted.equals(valueTypes.get(wanted.name()))
        ? new Kind.Enumerated(wanted.name())
        : enumerate(shared, constants, spellings);
  }

  Kind inferKind(String name, List<Written> uses) {
    if (uses.stream().allMatch(use -> isTruth(use.value()))) {
      return new Kind.Truth();
    }
    if (uses.stream().allMatch(use -> NUMBER.matcher(use.value()).matches())) {
      return new Kind.Numeric();
    }
    if (description.library().isStrict()) {
      for (Written use : uses) {
        if (isTruth(use.value())) {
          throw Description.error(
              use.feature(),
              "Value",
              "attribute-value",
              name + " is set to " + use.value() + " here, but is not a boolean elsewhere");
        }
      }
    }
    return enumerate(name, orderValues(uses), List.of());
  }

  private Kind enumerate(String attribute, List<String> constants, List<String> spellings) {
    String name = Identifiers.type(attribute);
    while (!description.claimType(name)) {
      name += "Value";
    }
    valueTypes.put(name, new Enumeration(name, constants, spellings));
    return new Kind.Enumerated(name);
  }

  /** Undeclared values go in name order, but each above those of the features that it implies. */
  private static List<String> orderValues(List<Written> uses) {
    Map<Definition, String> values = new HashMap<>();
    uses.forEach(use -> values.put(use.feature(), constant(use.value())));
    Set<String> ordered = new LinkedHashSet<>(List.of(UNSET_CONSTANT));
    Set<Definition> visited = new HashSet<>();
    uses.stream()
        .sorted(Comparator.comparing(use -> constant(use.value()), Identifiers.NATURAL_ORDER))
        .forEach(use -> addAfterImplied(use.feature(), values, visited, ordered));
    return List.copyOf(ordered);
  }

  private static void addAfterImplied(
      Definition feature,
      Map<Definition, String> values,
      Set<Definition> visited,
      Set<String> ordered) {
    if (visited.add(feature)) {
      feature.getDefs("Implies").stream()
          .sorted(Definition.NUMERIC_NAME_ORDER)
          .forEach(implied -> addAfterImplied(implied, values, visited, ordered));
      if (values.containsKey(feature)) {
        ordered.add(values.get(feature));
      }
    }
  }

  Optional<Kind> indexKind(String name, List<Written> uses) {
    if (uses.stream().allMatch(use -> use.index().isEmpty())) {
      return Optional.empty();
    }
    for (Written use : uses) {
      if (use.index().isEmpty()) {
        throw Description.error(
            use.feature(), "FieldName", "attribute-index", name + " has an index elsewhere");
      }
    }
    if (uses.stream().allMatch(use -> NUMBER.matcher(use.index()).matches())) {
      return Optional.of(new Kind.Numeric());
    }
    String[] path = uses.get(0).index().split("::", -1);
    String type = Identifiers.type(path.length > 1 ? path[path.length - 2] : name + "Index");
    while (!indexTypes.containsKey(type) && !description.claimType(type)) {
      type += "Index";
    }
    SortedSet<String> constants =
        indexTypes.computeIfAbsent(type, key -> new TreeSet<>(Identifiers.NATURAL_ORDER));
    uses.forEach(use -> constants.add(constant(use.index())));
    return Optional.of(new Kind.Enumerated(type));
  }

  String fieldValue(Kind kind, Definition record, String field) {
    if (kind instanceof Kind.Truth) {
      return Boolean.toString(record.getBit(field));
    }
    if (kind instanceof Kind.Text) {
      return record.getString(field);
    }
    return kind instanceof Kind.Numeric
        ? Long.toString(record.getInt(field))
        : value(kind, record.getString(field), record, field);
  }

  String value(Kind kind, String text, Definition record, String field) {
    if (kind instanceof Kind.Text) {
      throw Description.error(record, field, "attribute-value", "a feature cannot set a text");
    }
    if (kind instanceof Kind.Enumerated enumerated) {
      List<String> constants = requireNonNull(valueTypes.get(enumerated.enumeration())).constants();
      if (!constants.contains(constant(text))) {
        throw WordLocator.suggest(
            notA("a value of " + enumerated.enumeration(), text, record, field),
            record,
            text,
            constants);
      }
    } else if (kind instanceof Kind.Truth ? !isTruth(text) : !NUMBER.matcher(text).matches()) {
      throw notA(kind instanceof Kind.Truth ? "true or false" : "a number", text, record, field);
    }
    return spell(kind, text);
  }

  private static DiagnosticException notA(
      String wanted, String text, Definition record, String field) {
    return Description.error(record, field, "attribute-value", "\"" + text + "\" is not " + wanted);
  }

  static String spell(Kind kind, String text) {
    if (kind instanceof Kind.Numeric) {
      boolean isHex = text.contains("x") || text.contains("X");
      return Long.toString(isHex ? Long.decode(text) : Long.parseLong(text));
    }
    return kind instanceof Kind.Truth ? text : constant(text);
  }

  private static boolean isTruth(String value) {
    return value.equals("true") || value.equals("false");
  }

  private static String constant(String value) {
    return Identifiers.of(value.replaceFirst("^(\\w*::)+", ""));
  }
}
