package dev.jtblgen.lang.diagnostic;

import dev.jtblgen.lang.source.Span;
import java.util.Locale;
import java.util.Optional;

/** Renders one diagnostic in the style of a C compiler. */
final class TextRendering {
  /** Characters shown on each side of the caret; generated files can have very long lines. */
  private static final int CONTEXT = 120;

  private final boolean colored;
  private final StringBuilder text = new StringBuilder();

  TextRendering(boolean colored) {
    this.colored = colored;
  }

  String render(Diagnostic diagnostic) {
    Severity severity = diagnostic.severity();
    String tag = severity == Severity.NOTE ? "" : " [" + diagnostic.tag() + "]";
    entry(severity, diagnostic.message() + tag, diagnostic.span());
    for (Note note : diagnostic.notes()) {
      entry(Severity.NOTE, note.message(), note.span());
    }
    Optional<Span> directive = includer(diagnostic.span());
    while (directive.isPresent()) {
      heading(Severity.NOTE, "included from here", directive);
      directive = includer(directive);
    }
    return text.toString();
  }

  static Optional<Span> includer(Optional<Span> span) {
    return span.isPresent() ? span.get().file().includedFrom() : span;
  }

  private void entry(Severity severity, String message, Optional<Span> span) {
    heading(severity, message, span);
    if (span.isPresent()) {
      excerpt(span.get());
    }
  }

  private void heading(Severity severity, String message, Optional<Span> span) {
    if (span.isPresent()) {
      styled("1", span.get() + ": ");
    }
    String color =
        switch (severity) {
          case ERROR -> "1;31";
          case WARNING -> "1;35";
          case NOTE -> "1;36";
        };
    styled(color, severity.name().toLowerCase(Locale.ROOT) + ": ");
    styled("1", message);
    text.append('\n');
  }

  private void excerpt(Span span) {
    Span line = span.file().line(span.line());
    int[] characters = line.text().codePoints().toArray();
    int caret = Math.min(span.column() - 1, characters.length);
    int from = Math.max(0, caret - CONTEXT);
    int to = Math.min(characters.length, caret + CONTEXT);
    String lead = from > 0 ? "..." : "";
    StringBuilder marks = new StringBuilder(" ".repeat(lead.length()));
    text.append(lead);
    for (int i = from; i < to; i++) {
      int character = characters[i];
      boolean tab = character == '\t';
      text.appendCodePoint(Character.isISOControl(character) && !tab ? ' ' : character);
      if (i < caret) {
        marks.append(tab ? '\t' : ' ');
      }
    }
    text.append(to < characters.length ? "...\n" : "\n").append(marks);
    String marked =
        span.file().text(span.start(), Math.max(span.start(), Math.min(span.end(), line.end())));
    int length = Math.min(marked.codePointCount(0, marked.length()), to - caret);
    styled("1;32", "^" + "~".repeat(Math.max(0, length - 1)));
    text.append('\n');
  }

  private void styled(String style, String content) {
    text.append(colored ? "\033[" + style + "m" + content + "\033[0m" : content);
  }
}
