package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Assignment;
import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.instruction.InstructionModel.FlagField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the fields of {@code TSFlags} from statements such as {@code let TSFlags{3-0} = Form}. */
final class FlagFields {
  private static final Pattern NAMED = Pattern.compile("(?!true$|false$)([A-Za-z_]\\w*)(\\.\\w+)*");

  private record Slice(String field, int shift, int width) {}

  private FlagFields() {}

  static List<FlagField> of(List<Definition> instructions) {
    Set<Span> seen = new HashSet<>();
    Set<Slice> slices =
        new TreeSet<>(
            Comparator.comparing(Slice::field)
                .thenComparingInt(Slice::shift)
                .thenComparingInt(Slice::width));
    for (Definition instruction : instructions) {
      for (Assignment assignment : instruction.assignments("TSFlags")) {
        if (!assignment.bits().isEmpty() && seen.add(assignment.valueSpan())) {
          slice(assignment).ifPresent(slices::add);
        }
      }
    }
    Set<String> taken = new HashSet<>();
    List<FlagField> fields = new ArrayList<>();
    for (Slice slice : slices) {
      // Two formats may keep a field of one name in different places.
      boolean isShared =
          slices.stream().filter(other -> other.field().equals(slice.field())).count() > 1;
      String name = Identifiers.member(slice.field()) + (isShared ? "At" + slice.shift() : "");
      fields.add(
          new FlagField(
              Identifiers.claim(name, taken), slice.field(), slice.shift(), slice.width()));
    }
    return List.copyOf(fields);
  }

  private static Optional<Slice> slice(Assignment assignment) {
    Matcher named = NAMED.matcher(assignment.valueSpan().text().strip());
    List<Integer> bits = assignment.bits();
    boolean isRun =
        IntStream.range(0, bits.size()).allMatch(at -> bits.get(at) == bits.get(0) + at);
    return named.matches() && isRun
        ? Optional.of(new Slice(named.group(1), bits.get(0), bits.size()))
        : Optional.empty();
  }
}
