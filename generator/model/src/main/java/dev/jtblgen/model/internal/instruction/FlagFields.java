package dev.jtblgen.model.internal.instruction;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.InstructionModel.FlagField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the fields of {@code TSFlags} from statements such as {@code let TSFlags{3-0} = Form}. */
final class FlagFields {
  private static final Pattern NAMED =
      Pattern.compile("(?!true$|false$)([A-Za-z_]\\w*)(\\.\\w+)*+(\\{[-.\\d\\s]*\\})?");

  private record Slice(String field, List<Integer> bits) {}

  private final Description description;
  private final Collection<OperandEnum> enumerations;

  /** The cases that each slice is given, with an instruction that gives it each. */
  private final Map<Slice, Map<Definition, Definition>> slices =
      new TreeMap<>(
          Comparator.comparing(Slice::field)
              .thenComparing(slice -> slice.bits().toString(), Identifiers.NATURAL_ORDER));

  private final Map<Span, Optional<MatchResult>> sources = new HashMap<>();
  private final Set<Assignment> seen = new HashSet<>();

  FlagFields(Description description, Collection<OperandEnum> enumerations) {
    this.description = description;
    this.enumerations = enumerations;
  }

  List<FlagField> read(List<Definition> instructions) {
    for (Definition instruction : instructions) {
      instruction.assignments("TSFlags").forEach(assignment -> add(instruction, assignment));
    }
    Set<String> taken = new HashSet<>();
    List<FlagField> fields = new ArrayList<>();
    for (Slice slice : slices.keySet()) {
      // Two formats may keep a field of one name in different places.
      boolean isShared =
          slices.keySet().stream().filter(other -> other.field().equals(slice.field())).count() > 1;
      String name =
          Identifiers.member(slice.field())
              + (isShared ? "At" + Collections.min(slice.bits()) : "");
      fields.add(
          new FlagField(
              Identifiers.claim(name, taken), slice.field(), slice.bits(), enumerationOf(slice)));
    }
    return List.copyOf(fields);
  }

  private static Optional<MatchResult> named(Span value) {
    Matcher named = NAMED.matcher(value.text().strip());
    return named.matches() ? Optional.of(named.toMatchResult()) : Optional.empty();
  }

  private void add(Definition instruction, Assignment assignment) {
    if (assignment.bits().isEmpty()) {
      return;
    }
    Optional<MatchResult> source =
        sources.computeIfAbsent(assignment.valueSpan(), FlagFields::named);
    // Only jtblgen's library has enumerations, for which every instruction must be seen.
    if (source.isEmpty() || !(seen.add(assignment) || description.library().hasExtensions())) {
      return;
    }
    MatchResult named = source.get();
    String field = named.group(1);
    Map<Definition, Definition> cases =
        slices.computeIfAbsent(new Slice(field, assignment.bits()), key -> new LinkedHashMap<>());
    if (named.group().equals(field + ".Value")
        && description.library().hasExtensions()
        && instruction.findValue(field).orElse(null) instanceof Value.Def def
        && def.definition().isSubclassOf("EnumCase")) {
      cases.putIfAbsent(def.definition(), instruction);
    }
  }

  private Optional<String> enumerationOf(Slice slice) {
    Map<Definition, Definition> cases = requireNonNull(slices.get(slice));
    if (cases.isEmpty()) {
      return Optional.empty();
    }
    List<OperandEnum> candidates = new ArrayList<>(enumerations);
    for (Map.Entry<Definition, Definition> use : cases.entrySet()) {
      candidates.removeIf(each -> !each.has(use.getKey()));
      long value = use.getKey().getInt("Value");
      int width = slice.bits().size();
      if (width < Long.SIZE && value >>> width != 0) {
        report(use.getValue(), slice, value + " does not fit in " + width + " bits of TSFlags");
      }
      if (candidates.isEmpty()) {
        report(use.getValue(), slice, "no OperandEnum has all the cases that this field takes");
        return Optional.empty();
      }
    }
    if (candidates.size() > 1) {
      report(
          cases.values().iterator().next(),
          slice,
          "the cases that this field takes are in both %s and %s"
              .formatted(candidates.get(0).name(), candidates.get(1).name()));
    }
    return Optional.of(candidates.get(0).name());
  }

  private void report(Definition instruction, Slice slice, String message) {
    description.report(instruction.errorAt(slice.field(), "enumeration", message));
  }
}
