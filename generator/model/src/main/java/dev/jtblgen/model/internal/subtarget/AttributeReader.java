package dev.jtblgen.model.internal.subtarget;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.subtarget.AttributeTypes.Written;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads each attribute, from its declaration and from the features that set it. */
final class AttributeReader {
  private static final Pattern INDEXED = Pattern.compile("(.+?)\\s*\\[\\s*(.+?)\\s*\\]");
  private static final Pattern ACCESSOR = Pattern.compile("\\bsubtarget\\s*\\.\\s*(\\w+)");

  private final Description description;
  private final List<Definition> processors;
  private final SortedMap<String, List<Written>> written = new TreeMap<>();
  private final Map<String, Definition> declarations = new HashMap<>();
  private final Map<String, Definition> keys = new HashMap<>();
  private final AttributeTypes types;
  private final Set<String> accessors =
      new HashSet<>(Set.of("buildTable", "features", "has", "number", "processor"));

  AttributeReader(Description description, List<Definition> features, List<Definition> processors) {
    this.description = description;
    this.processors = processors;
    this.types = new AttributeTypes(description);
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
    if (description.library().isStrict()) {
      attributes.forEach(
          (name, attribute) ->
              new IneffectiveFeatures(description, name, attribute, types.valueTypes())
                  .warn(writtenFor(name).stream().map(Written::feature).toList()));
    }
    return attributes.values().stream().sorted(Comparator.comparing(Attribute::accessor)).toList();
  }

  /** The enums that the attributes need, once they are read. */
  List<Enumeration> enumerations() {
    return types.enumerations();
  }

  private Attribute attribute(String name, List<Written> uses) {
    // C++ members are often called mSomething.
    String bare = name.matches("m[A-Z].*") ? name.substring(1) : name;
    Definition declaration = declarations.get(name);
    Kind kind =
        declaration == null ? types.inferKind(bare, uses) : types.declaredKind(bare, declaration);
    Optional<Kind> index = types.indexKind(bare, uses);
    List<Setting> settings = new ArrayList<>();
    for (Written use : uses) {
      settings.add(
          new Setting(
              description.names().of(use.feature()),
              index.map(type -> AttributeTypes.spell(type, use.index())).orElse(""),
              types.value(kind, use.value(), use.feature(), "Value")));
    }
    SortedMap<String, String> byProcessor = new TreeMap<>(Identifiers.NATURAL_ORDER);
    String initial = kind instanceof Kind.Truth ? "false" : "0";
    if (declaration != null) {
      initial = types.fieldValue(kind, declaration, "Default");
      for (Definition processor : processors) {
        if (processor.findValue(name).isPresent()) {
          byProcessor.put(processor.getString("Name"), types.fieldValue(kind, processor, name));
        }
      }
      byProcessor.values().removeAll(Set.of(initial));
    } else if (kind instanceof Kind.Enumerated) {
      initial = AttributeTypes.UNSET_CONSTANT;
    }
    return new Attribute(
        name,
        Identifiers.claim(Identifiers.member(bare), accessors),
        describe(name, declaration, uses),
        kind,
        index,
        initial,
        Collections.unmodifiableSortedMap(byProcessor),
        List.copyOf(settings),
        declaration != null && kind instanceof Kind.Numeric ? key(declaration) : "",
        declaration == null ? "" : JavaCode.of(declaration, "Formula").strip());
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
}
