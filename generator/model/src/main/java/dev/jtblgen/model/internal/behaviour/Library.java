package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the records of {@code Behaviour.td}. A description that does not include that file may use
 * the same class names for its own purposes.
 */
final class Library {
  private final Description description;
  private final boolean isIncluded;

  Library(Description description) {
    this.description = description;
    this.isIncluded = description.records().findClass("_BehaviourOperator").isPresent();
  }

  boolean is(Definition record, String className) {
    return isIncluded && record.isSubclassOf(className);
  }

  /** The records of a class, in the order of the source. */
  List<Definition> all(String className) {
    return !isIncluded
        ? List.of()
        : description.records().derivedFrom(className).stream()
            .sorted(Definition.DEFINITION_ORDER)
            .toList();
  }

  /** The records of a class, by each record that {@code field} names. A second one is reported. */
  Map<Definition, Definition> bySubject(String className, String field) {
    Map<Definition, Definition> found = new LinkedHashMap<>();
    for (Definition record : all(className)) {
      List<Definition> subjects =
          record.getValue(field) instanceof Value.ListValue
              ? record.getDefs(field)
              : List.of(record.getDef(field));
      for (Definition subject : subjects) {
        Definition first = found.putIfAbsent(subject, record);
        if (first != null && !first.equals(record)) {
          description.report(
              record
                  .error(Scope.TAG, "'" + subject.name() + "' already has a " + className)
                  .withNote(first.span(), "the first is here"));
        }
      }
    }
    return found;
  }
}
