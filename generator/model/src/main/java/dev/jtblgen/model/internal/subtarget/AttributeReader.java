package dev.jtblgen.model.internal.subtarget;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Attribute;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Enumeration;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Kind;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Setting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the type of each attribute, from its declaration or from the values that features give. */
final class AttributeReader {
  private static final Pattern INDEXED = Pattern.compile("(.+?)\\s*\\[\\s*(.+?)\\s*\\]");
  private static final Pattern NUMBER = Pattern.compile("-?(0[xX][0-9a-fA-F]{1,15}|\\d{1,18})");
  private static final Pattern ACCESSOR = Pattern.compile("\\bsubtarget\\s*\\.\\s*(\\w+)");
  private static final String UNSET_CONSTANT = "NONE";

  /** A feature's word on an attribute, as it is written. */
  private record Written(Definition feature, String index, String value) {}

  private final Description description;
  private final List<Definition> processors;
  private final SortedMap<String, List<Written>> written = new TreeMap<>();
  private final Map<String, Definition> declarations = new HashMap<>();
  private final Map<String, Definition> keys = new HashMap<>();
  private final SortedMap<String, Enumeration> valueTypes = new TreeMap<>();
  private final SortedMap<String, SortedSet<String>> indexTypes = new TreeMap<>();
  private final Set<String> accessors =
      new HashSet<>(Set.of("buildTable", "features", "has", "number", "processor"));

  AttributeReader(Description description, List<Definition> features, List<Definition> processors) {
    this.description = description;
    this.processors = processors;
    for (Definition feature : features) {
      // LLVM renamed the field in version 17.
      String field = feature.getString(feature.hasField("FieldName") ? "FieldName" : "Attribute");
      if (!field.isBlank()) {
        Matcher indexed = INDEXED.matcher(field.strip());
        boolean hasIndex = indexed.matches();
        writtenFor(hasIndex ? indexed.group(1) : field.strip())
            .add(
                new Written(
                    feature, hasIndex ? indexed.group(2) : "", feature.getString("Value").strip()));
      }
    }
    for (Definition declaration : description.records().derivedFrom("SubtargetAttribute")) {
      String name = declaration.getString("Name");
      writtenFor(name);
      Definition other = declarations.putIfAbsent(name, declaration);
      if (other != null) {
        description.reportClash(declaration, other, "both declare the attribute " + name);
      }
    }
  }

  private List<Written> writtenFor(String attribute) {
    return written.computeIfAbsent(attribute, name -> new ArrayList<>());
  }

  List<Attribute> read() {
    SortedMap<String, Attribute> attributes = new TreeMap<>();
    written.forEach(
        (name, uses) -> {
          try {
            attributes.put(name, attribute(name, uses));
          } catch (DiagnosticException fault) {
            description.report(fault.diagnostic());
          }
        });
    checkFormulas(attributes);
    if (description.hasJavaCode()) {
      attributes.forEach(
          (name, attribute) ->
              new IdleFeatures(description, name, attribute, valueTypes)
                  .warn(writtenFor(name).stream().map(Written::feature).toList()));
    }
    return attributes.values().stream().sorted(Comparator.comparing(Attribute::accessor)).toList();
  }

  /** The enums that the attributes need, once they are read. */
  List<Enumeration> enumerations() {
    SortedMap<String, Enumeration> all = new TreeMap<>(valueTypes);
    indexTypes.forEach(
        (name, constants) ->
            all.put(name, new Enumeration(name, List.copyOf(constants), List.of())));
    return List.copyOf(all.values());
  }

  private Attribute attribute(String name, List<Written> uses) {
    // C++ members are often called mSomething.
    String bare = name.matches("m[A-Z].*") ? name.substring(1) : name;
    Definition declaration = declarations.get(name);
    Kind kind = declaration == null ? inferKind(bare, uses) : declaredKind(bare, declaration);
    Optional<Kind> index = indexKind(bare, uses);
    List<Setting> settings = new ArrayList<>();
    for (Written use : uses) {
      settings.add(
          new Setting(
              description.names().of(use.feature()),
              index.map(type -> spell(type, use.index())).orElse(""),
              value(kind, use.value(), use.feature(), "Value")));
    }
    SortedMap<String, String> byProcessor = new TreeMap<>(Identifiers.NATURAL_ORDER);
    String initial = kind instanceof Kind.Truth ? "false" : "0";
    if (declaration != null) {
      initial = fieldValue(kind, declaration, "Default");
      for (Definition processor : processors) {
        if (processor.findValue(name).isPresent()) {
          byProcessor.put(processor.getString("Name"), fieldValue(kind, processor, name));
        }
      }
      byProcessor.values().removeAll(Set.of(initial));
    } else if (kind instanceof Kind.Enumerated) {
      initial = UNSET_CONSTANT;
    }
    return new Attribute(
        Identifiers.claim(Identifiers.member(bare), accessors),
        describe(name, declaration, uses),
        kind,
        index,
        initial,
        Collections.unmodifiableSortedMap(byProcessor),
        List.copyOf(settings),
        declaration != null && kind instanceof Kind.Numeric ? key(declaration) : "",
        declaration == null ? "" : declaration.getString("Formula").strip());
  }

  private String key(Definition declaration) {
    String key = declaration.getString("Key");
    if (!key.matches("([^\\s,=+-][^\\s,=]*)?")) {
      throw Description.error(
          declaration, "Key", "feature-key", "a feature string could not name \"" + key + "\"");
    }
    Definition other = key.isEmpty() ? null : keys.putIfAbsent(key, declaration);
    if (other != null) {
      description.reportClash(declaration, other, "both have the key \"" + key + "\"");
    }
    return key;
  }

  /** A formula that needs its own result would never end. */
  private void checkFormulas(Map<String, Attribute> byName) {
    Map<String, String> formulas = new HashMap<>();
    byName.values().forEach(each -> formulas.put(each.accessor(), each.formula()));
    byName.forEach(
        (name, attribute) -> {
          Set<String> needed = new HashSet<>();
          Deque<String> pending = new ArrayDeque<>(List.of(attribute.formula()));
          while (!pending.isEmpty()) {
            ACCESSOR
                .matcher(pending.pop())
                .results()
                .filter(call -> needed.add(call.group(1)))
                .forEach(call -> pending.add(formulas.getOrDefault(call.group(1), "")));
          }
          if (needed.contains(attribute.accessor())) {
            description.report(
                Description.error(
                        requireNonNull(declarations.get(name)),
                        "Formula",
                        "attribute-value",
                        "the formula of " + name + " needs its own result; use `value`")
                    .diagnostic());
          }
        });
  }

  private static String describe(String name, @Nullable Definition declared, List<Written> uses) {
    if (declared != null && !declared.getString("Desc").isBlank()) {
      return declared.getString("Desc");
    }
    return uses.size() == 1
        ? uses.get(0).feature().getString("Desc")
        : "The attribute " + name + ".";
  }

  private Kind declaredKind(String name, Definition declaration) {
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
        declaration.getStrings("Values").stream().map(AttributeReader::constant).toList();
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

  private Kind inferKind(String name, List<Written> uses) {
    if (uses.stream().allMatch(use -> isTruth(use.value()))) {
      return new Kind.Truth();
    }
    if (uses.stream().allMatch(use -> NUMBER.matcher(use.value()).matches())) {
      return new Kind.Numeric();
    }
    if (description.hasJavaCode()) {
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

  private Optional<Kind> indexKind(String name, List<Written> uses) {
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

  private String fieldValue(Kind kind, Definition record, String field) {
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

  private String value(Kind kind, String text, Definition record, String field) {
    if (kind instanceof Kind.Text) {
      throw Description.error(record, field, "attribute-value", "a feature cannot set a text");
    }
    String wanted = "";
    if (kind instanceof Kind.Enumerated enumerated) {
      List<String> constants = requireNonNull(valueTypes.get(enumerated.enumeration())).constants();
      if (!constants.contains(constant(text))) {
        wanted = "a value of " + enumerated.enumeration() + Suggestions.didYouMean(text, constants);
      }
    } else if (kind instanceof Kind.Truth ? !isTruth(text) : !NUMBER.matcher(text).matches()) {
      wanted = kind instanceof Kind.Truth ? "true or false" : "a number";
    }
    if (!wanted.isEmpty()) {
      throw Description.error(
          record, field, "attribute-value", "\"" + text + "\" is not " + wanted);
    }
    return spell(kind, text);
  }

  private static String spell(Kind kind, String text) {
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
