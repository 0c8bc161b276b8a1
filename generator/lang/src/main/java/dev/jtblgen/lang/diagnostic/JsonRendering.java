package dev.jtblgen.lang.diagnostic;

import static dev.jtblgen.lang.internal.text.JsonEscapes.ASCII;

import dev.jtblgen.lang.source.Span;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** Renders one diagnostic as a line of JSON, in ASCII. */
final class JsonRendering {
  private JsonRendering() {}

  static String render(Diagnostic diagnostic) {
    StringJoiner notes = new StringJoiner(",", "[", "]");
    for (Note note : diagnostic.notes()) {
      notes.add("{\"message\":" + ASCII.quote(note.message()) + place(note.span()) + "}");
    }
    StringJoiner includes = new StringJoiner(",", "[", "]");
    Optional<Span> directive = TextRendering.includer(diagnostic.span());
    while (directive.isPresent()) {
      includes.add("{" + place(directive).substring(1) + "}");
      directive = TextRendering.includer(directive);
    }
    return "{\"severity\":"
        + ASCII.quote(diagnostic.severity().name().toLowerCase(Locale.ROOT))
        + (",\"tag\":" + ASCII.quote(diagnostic.tag()))
        + (",\"message\":" + ASCII.quote(diagnostic.message()))
        + place(diagnostic.span())
        + (",\"notes\":" + notes)
        + (",\"includedFrom\":" + includes)
        + "}\n";
  }

  private static String place(Optional<Span> place) {
    if (place.isEmpty()) {
      return "";
    }
    Span span = place.get();
    Span end = new Span(span.file(), span.end(), span.end());
    return (",\"file\":" + ASCII.quote(span.file().name()))
        + (",\"line\":" + span.line() + ",\"column\":" + span.column())
        + (",\"endLine\":" + end.line() + ",\"endColumn\":" + end.column());
  }
}
