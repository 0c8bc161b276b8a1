package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Fix;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Carries out the directives of one file. Macros are shared by all files of a load. */
final class Preprocessor {
  private static final List<String> DIRECTIVES =
      List.of("define", "ifdef", "ifndef", "else", "endif");

  private record Conditional(Span opening, boolean outerIsLive, boolean holds, boolean inElse) {
    boolean isLive() {
      return outerIsLive && holds != inElse;
    }
  }

  private final Cursor cursor;
  private final Set<String> macros;
  private final List<Diagnostic> problems;
  private final List<MacroMention> mentions;
  private final Deque<Conditional> open = new ArrayDeque<>();

  Preprocessor(
      Cursor cursor, Set<String> macros, List<Diagnostic> problems, List<MacroMention> mentions) {
    this.mentions = mentions;
    this.cursor = cursor;
    this.macros = macros;
    this.problems = problems;
  }

  /** At a {@code #} that starts a line: runs the directive, if it is one, and skips dead text. */
  boolean run() {
    if (!runOne()) {
      return false;
    }
    while (!isLive() && cursor.peek(0) != Cursor.END) {
      cursor.skipSpace();
      if (cursor.peek(0) != '#' || !runOne()) {
        cursor.skipRestOfLine();
      }
    }
    return true;
  }

  /** Reports a conditional that the file leaves open. */
  void finish() {
    if (!open.isEmpty()) {
      Span end = cursor.span(cursor.bytes.length, cursor.bytes.length);
      problems.add(
          Diagnostic.error("preprocessor", end, "the file ends without #endif")
              .withNote(open.element().opening(), "to close this"));
    }
  }

  /** The error for a {@code #} that starts no directive. {@code word} follows it directly. */
  static Diagnostic notADirective(Span hash, String word) {
    Span whole = new Span(hash.file(), hash.start(), hash.end() + word.length());
    String message = "'#" + word + "' is not a directive here";
    return word.equals("include")
        ? Diagnostic.error("syntax", hash, message + "; write include \"file\" without the '#'")
            .withFix(new Fix(whole, word))
        : Diagnostic.error("syntax", whole, message).suggesting(word, DIRECTIVES).at(hash);
  }

  /** Whether a directive can spell this name. */
  static boolean isMacroName(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (!Cursor.isLetter(name.charAt(i)) && !(i > 0 && Cursor.isDigit(name.charAt(i)))) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  private boolean isLive() {
    return open.isEmpty() || open.element().isLive();
  }

  /** At a {@code #}: moves past the directive's word and returns it, or stays and returns "". */
  static String directive(Cursor cursor) {
    int start = cursor.position++;
    cursor.skipWord();
    String directive = cursor.text(start + 1, cursor.position);
    int next = cursor.peek(0);
    boolean isSeparated =
        cursor.atLineEnd()
            || next == ' '
            || next == '\t'
            || (next == '/' && (cursor.peek(1) == '/' || cursor.peek(1) == '*'));
    if (!isSeparated || !DIRECTIVES.contains(directive)) {
      cursor.position = start;
      return "";
    }
    return directive;
  }

  private boolean runOne() {
    int start = cursor.position;
    String directive = directive(cursor);
    if (directive.isEmpty()) {
      return false;
    }
    Span span = cursor.span(start, cursor.position);
    int problemsBefore = problems.size();
    switch (directive) {
      case "define" -> define(span);
      case "ifdef", "ifndef" -> {
        boolean holds = macros.contains(macroName(span, false)) == directive.equals("ifdef");
        open.push(new Conditional(span, isLive(), holds, false));
      }
      default -> close(span, directive.equals("else"));
    }
    cursor.skipSpaceInLine();
    if (!cursor.atLineEnd() && problems.size() == problemsBefore) {
      error(
          cursor.span(cursor.position, cursor.position + 1),
          "only a comment may follow #" + directive + " on its line");
    }
    cursor.skipRestOfLine();
    return true;
  }

  private void define(Span directive) {
    if (!isLive()) {
      word(true);
      cursor.skipRestOfLine();
      return;
    }
    String name = macroName(directive, true);
    if (!name.isEmpty() && !macros.add(name)) {
      problems.add(
          Diagnostic.warning(
              "duplicate-macro", directive, "the macro '" + name + "' is already defined"));
    }
  }

  private void close(Span directive, boolean isElse) {
    if (open.isEmpty()) {
      error(directive, directive.text() + " has no #ifdef or #ifndef before it in this file");
      return;
    }
    Conditional closed = open.pop();
    if (isElse) {
      if (closed.inElse()) {
        error(directive, "this conditional already has an #else");
      }
      open.push(new Conditional(closed.opening(), closed.outerIsLive(), closed.holds(), true));
    }
  }

  private String macroName(Span directive, boolean isDefinition) {
    String name = word(isDefinition);
    if (name.isEmpty()) {
      error(
          cursor.span(cursor.position, cursor.position),
          "expected a macro name after " + directive.text());
    }
    return name;
  }

  /** Reads the name of a macro; empty if there is none. */
  private String word(boolean isDefinition) {
    while (cursor.peek(0) == ' ' || cursor.peek(0) == '\t') {
      cursor.position++;
    }
    int start = cursor.position;
    if (!Cursor.isLetter(cursor.peek(0))) {
      return "";
    }
    cursor.skipWord();
    String name = cursor.text(start, cursor.position);
    long at = Place.of(cursor.base + start, cursor.base + cursor.position);
    mentions.add(new MacroMention(at, name, isDefinition));
    return name;
  }

  private void error(Span span, String message) {
    problems.add(Diagnostic.error("preprocessor", span, message));
  }
}
