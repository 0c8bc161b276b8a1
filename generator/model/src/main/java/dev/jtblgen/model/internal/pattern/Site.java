package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;

/** The field in which a pattern is written, where its errors are placed. */
record Site(Definition record, String field) {
  DiagnosticException error(String tag, String message) {
    return Description.error(record, field, tag, message);
  }
}
