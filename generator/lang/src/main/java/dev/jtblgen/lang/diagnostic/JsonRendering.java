package dev.jtblgen.lang.diagnostic;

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
      notes.add("{\"message\":" + quote(note.message()) + place(note.span()) + "}");
    }
    StringJoiner includes = new StringJoiner(",", "[", "]");
    Optional<Span> directive = TextRendering.includer(diagnostic.span());
    while (directive.isPresent()) {
      includes.add("{" + place(directive).substring(1) + "}");
      directive = TextRendering.includer(directive);
    }
    return "{\"severity\":"
        + quote(diagnostic.severity().name().toLowerCase(Locale.ROOT))
        + (",\"tag\":" + quote(diagnostic.tag()))
        + (",\"message\":" + quote(diagnostic.message()))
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
    return (",\"file\":" + quote(span.file().name()))
        + (",\"line\":" + span.line() + ",\"column\":" + span.column())
        + (",\"endLine\":" + end.line() + ",\"endColumn\":" + end.column());
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == '"' || character == '\\') {
        quoted.append('\\').append(character);
      } else if (character < ' ' || character > '~') {
        quoted.append("\\u").append(Integer.toHexString(0x10000 | character), 1, 5);
      } else {
        quoted.append(character);
      }
    }
    return quoted.append('"').toString();
  }
}
