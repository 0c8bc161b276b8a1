package dev.jtblgen.emit.internal.generator;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.Span;

/**
 * A place in the Java that a description holds.
 *
 * @param span the place; the whole field or record, if the text was computed
 * @param record the record whose code it is, which may have inherited it
 */
public record CodeOrigin(Span span, Definition record) {
  /** An error here, with notes that lead to the record if that is elsewhere. */
  public Diagnostic error(String tag, String message) {
    Diagnostic error = Diagnostic.error(tag, span, message);
    Span name = record.span();
    if (name.line() != span.line() || !name.file().name().equals(span.file().name())) {
      error =
          error.withNote(
              name,
              record.isAnonymous()
                  ? "in the code of this record"
                  : "in the code of '" + record.name() + "'");
    }
    return error.withNotes(record.instantiationChain());
  }
}
