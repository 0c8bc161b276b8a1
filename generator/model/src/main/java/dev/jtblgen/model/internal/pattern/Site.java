package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.WordLocator;
import java.util.ArrayList;
import java.util.List;

/** The field in which a pattern is written, where its errors are placed. */
record Site(Definition record, String field) {
  DiagnosticException error(String tag, String message) {
    return Description.error(record, field, tag, message);
  }

  /** An error at one tree of the pattern, if the record itself spells that tree out. */
  DiagnosticException error(Tree at, String tag, String message) {
    List<String> words = new ArrayList<>(at.names().stream().map(name -> "$" + name).toList());
    words.add(at.record() == null ? Long.toString(at.value()) : at.operator().name());
    // A result is written after its source, which names the same things.
    boolean isResult = field.equals("ResultInstrs") || field.equals("Replacement");
    return new DiagnosticException(
        WordLocator.narrow(record.errorAt(field, tag, message), record, field, words, isResult));
  }
}
