package dev.jtblgen.model.internal.board;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import java.util.List;
import java.util.Optional;

/** Finds the records of {@code Board.td}. */
record BoardRecords(Description description) {
  static final String TAG = "board";

  static DiagnosticException error(Definition record, String field, String message) {
    return Description.error(record, field, TAG, message);
  }

  /** A description that does not include the library's classes may have its own of their names. */
  List<Definition> all(String className) {
    boolean isIncluded =
        description
            .records()
            .findClass("_Region")
            .filter(it -> it.hasField("RegionName"))
            .isPresent();
    return isIncluded
        ? description.records().derivedFrom(className).stream()
            .sorted(Definition.DEFINITION_ORDER)
            .toList()
        : List.of();
  }

  Optional<Definition> atMostOne(String className) {
    return description.atMostOne(all(className), className);
  }
}
