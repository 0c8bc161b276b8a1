package dev.jtblgen.lang.diagnostic;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.Locale;
import java.util.Optional;

/** Renders one diagnostic in the style of a C compiler. */
final class TextRendering {
  /** Characters shown on each side of the caret; generated files can have very long lines. */
  private static final int CONTEXT = 120;

  private final boolean colored;
  private final StringBuilder text = new StringBuilder(256);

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

  /** Reads only what it shows, so that many diagnostics on one long line stay cheap. */
  private void excerpt(Span span) {
    SourceFile file = span.file();
    int number = span.line();
    int column = span.column();
    Span line = file.line(number);
    int from = file.offsetOf(number, column - CONTEXT);
    int to = file.offsetOf(number, column + CONTEXT);
    int caret = file.offsetOf(number, column);
    String shown = file.text(from, to);
    // Where there are as many characters as bytes, the offsets fit both.
    boolean isNarrow = shown.length() == to - from;
    int before =
        isNarrow ? caret - from : Math.min(shown.length(), file.text(from, caret).length());
    String lead = from > line.start() ? "..." : "";
    text.append(lead).append(printable(shown)).append(to < line.end() ? "...\n" : "\n");
    text.append(" ".repeat(lead.length())).append(blanks(shown.substring(0, before)));
    int end = Math.max(caret, Math.min(span.end(), to));
    int length = isNarrow ? end - caret : count(file.text(caret, end));
    styled("1;32", length > 1 ? "^" + "~".repeat(length - 1) : "^");
    text.append('\n');
  }

  private static String printable(String source) {
    char[] characters = source.toCharArray();
    for (int index = 0; index < characters.length; index++) {
      char each = characters[index];
      if ((each < ' ' || each > '~') && each != '\t' && Character.isISOControl(each)) {
        characters[index] = ' ';
      }
    }
    return new String(characters);
  }

  /** White space that is as wide as {@code source}. */
  private static String blanks(String source) {
    if (source.indexOf('\t') < 0) {
      return " ".repeat(count(source));
    }
    StringBuilder blanks = new StringBuilder();
    source.codePoints().forEach(each -> blanks.append(each == '\t' ? '\t' : ' '));
    return blanks.toString();
  }

  private static int count(String source) {
    return source.codePointCount(0, source.length());
  }

  private void styled(String style, String content) {
    text.append(colored ? "\033[" + style + "m" + content + "\033[0m" : content);
  }
}
