package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An enumeration of the description, with its cases in the order listed. */
public record OperandEnum(String name, String description, List<Case> cases) {
  /** More would pass the size of an enum's static initializer. */
  private static final int MOST_CASES = 900;

  /** One constant. */
  public record Case(String name, long value, String spelling, Definition record) {}

  /** The case that has a value. */
  public Optional<Case> withValue(long value) {
    return cases.stream().filter(each -> each.value() == value).findFirst();
  }

  /** Whether {@code record} is one of the cases. */
  public boolean has(Definition record) {
    return cases.stream().anyMatch(each -> each.record().equals(record));
  }

  /** Every enumeration, by its record, in name order. */
  static Map<Definition, OperandEnum> readAll(Description description) {
    Map<Definition, OperandEnum> all = new LinkedHashMap<>();
    if (description.library().hasExtensions()) {
      description
          .readEach(
              description.sorted("OperandEnum", Comparator.naturalOrder()),
              record -> Map.entry(record, read(description, record)))
          .forEach(entry -> all.put(entry.getKey(), entry.getValue()));
    }
    return all;
  }

  private static OperandEnum read(Description description, Definition record) {
    String name = Identifiers.type(description.names().of(record));
    if (!description.claimType(name)) {
      throw new DiagnosticException(
          record.error("name-clash", "generated code already uses the name " + name));
    }
    List<Definition> records = record.getDefs("Cases");
    if (records.isEmpty() || records.size() > MOST_CASES) {
      throw error(record, "an enumeration has from 1 to " + MOST_CASES + " cases");
    }
    Set<String> names = new HashSet<>();
    Map<Long, String> byValue = new HashMap<>();
    List<Case> cases = new ArrayList<>();
    for (Definition each : records) {
      String constant = Identifiers.of(each.getString("Name"));
      long value = each.getInt("Value");
      if (!names.add(constant)) {
        throw error(record, "two cases are called " + constant);
      }
      String other = byValue.putIfAbsent(value, constant);
      if (other != null) {
        throw error(record, other + " and " + constant + " both have the value " + value);
      }
      cases.add(new Case(constant, value, each.getString("Spelling"), each));
    }
    return new OperandEnum(name, record.getString("Desc"), List.copyOf(cases));
  }

  private static DiagnosticException error(Definition record, String message) {
    return Description.error(record, "Cases", "enumeration", message);
  }
}
