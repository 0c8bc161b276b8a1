package dev.jtblgen.model.internal.search;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads enums, and remembers which constant each record became. */
final class EnumReader {
  /** An enum with the records behind it. */
  record Known(SearchModel.Enumeration model, Map<Definition, SearchModel.Constant> constants) {}

  private final Description description;
  private final Symbols symbols;
  private final Map<String, Known> generic = new TreeMap<>();
  private final List<SearchModel.Enumeration> all = new ArrayList<>();

  EnumReader(Description description, Symbols symbols) {
    this.description = description;
    this.symbols = symbols;
  }

  List<SearchModel.Enumeration> all() {
    return List.copyOf(all);
  }

  /** The {@code GenericEnum}s read so far, by the name of the def. */
  Map<String, Known> generic() {
    return generic;
  }

  Known generic(Definition record) {
    Known known =
        read(
            record,
            description.names().of(record),
            record.getString("FilterClass"),
            symbols.filtered(record),
            "");
    generic.put(record.name(), known);
    return known;
  }

  /** Adds the enum of a class that extends {@code SearchableTable}. */
  void legacy(Definition type, List<Definition> members) {
    if (type.findString("EnumNameField").isPresent()) {
      read(type, type.name() + "Values", type.name(), members, "Enum");
    }
  }

  void add(SearchModel.Enumeration enumeration) {
    all.add(enumeration);
  }

  private Known read(
      Definition owner, String name, String className, List<Definition> members, String prefix) {
    String nameField = prefix + "NameField";
    String valueField = prefix + "ValueField";
    Optional<String> numberedBy = owner.findString(valueField);
    Optional<String> namedBy = owner.findString(nameField);
    SortedMap<String, List<Definition>> byName = new TreeMap<>();
    for (Definition member : members) {
      namedBy.ifPresent(field -> Symbols.require(member, field, owner, nameField));
      numberedBy.ifPresent(field -> Symbols.require(member, field, owner, valueField));
      byName
          .computeIfAbsent(
              namedBy.map(member::getString).orElse(member.name()), key -> new ArrayList<>())
          .add(member);
    }
    Map<Definition, SearchModel.Constant> constants = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (Map.Entry<String, List<Definition>> entry : byName.entrySet()) {
      Map<Long, SearchModel.Constant> byValue = new HashMap<>();
      for (Definition member : entry.getValue()) {
        long value = numberedBy.map(member::getInt).orElse((long) constants.size());
        // A legacy table gets its enum implicitly, so two rows of one name are not an error there.
        if (!owner.isClass() && !byValue.isEmpty() && !byValue.containsKey(value)) {
          description.reportClash(
              member,
              entry.getValue().get(0),
              "both are " + entry.getKey() + " in " + name + ", with different values");
        }
        String wanted =
            namedBy.isPresent() ? Identifiers.of(entry.getKey()) : description.names().of(member);
        constants.put(
            member,
            byValue.computeIfAbsent(
                value, key -> new SearchModel.Constant(Identifiers.claim(wanted, taken), value)));
      }
    }
    SearchModel.Enumeration model =
        new SearchModel.Enumeration(
            symbols.claimType(name, "Enum"),
            "The records of the class " + className + ".",
            constants.values().stream().distinct().toList(),
            numberedBy.isEmpty());
    all.add(model);
    return new Known(model, constants);
  }
}
