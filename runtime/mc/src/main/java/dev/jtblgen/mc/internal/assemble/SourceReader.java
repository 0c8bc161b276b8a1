package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.table.DirectiveTemplate;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits a source into statements, and adds each to a unit. */
final class SourceReader {
  private static final Pattern CHARACTER = Pattern.compile("'(?:\\\\.|[^\\\\'\n])'");

  private final Unit unit;
  private final Directives directives;
  private final String comment;

  /**
   * If instructions have the comment string in them, as in #4, a comment needs a blank after it.
   */
  private final boolean isCommentInSyntax;

  private final boolean semicolonSeparates;

  SourceReader(Unit unit) {
    this.unit = unit;
    this.directives = new Directives(unit);
    this.comment = unit.table.dialect.comment();
    this.isCommentInSyntax = isInSyntax(unit, comment);
    this.semicolonSeparates = !isInSyntax(unit, ";");
  }

  private static boolean isInSyntax(Unit unit, String text) {
    return unit.table.forms.stream().anyMatch(form -> form.syntax.contains(text));
  }

  void read(byte[] source) {
    String written = new String(source, StandardCharsets.ISO_8859_1);
    int nul = written.indexOf('\0');
    if (nul >= 0 && nul < 4) {
      unit.report(new Fault(0, 0, "this file is in UTF-16 or UTF-32; save it as UTF-8"));
      return;
    }
    int first = written.startsWith("\u00ef\u00bb\u00bf") ? 3 : 0;
    // A lone carriage return ends a line too, or one comment would hide the rest of the file.
    String text =
        withoutComments(
            written.indexOf('\r') < 0 ? written : written.replaceAll("\r(?!\n)", "\n"), first);
    for (PlainLines.Chunk chunk : PlainLines.of(unit, text, first)) {
      read(text, chunk);
    }
  }

  private void read(String text, PlainLines.Chunk chunk) {
    int start = chunk.start();
    for (int index = 0; index < chunk.codes().size(); index++) {
      List<Encoding> code = chunk.codes().get(index);
      if (code != null && unit.mayCompress) {
        unit.addCode(start, code);
      } else {
        line(text, start, chunk.ends()[index]);
      }
      start = chunk.ends()[index] + 1;
    }
  }

  private void line(String text, int start, int end) {
    int last = end;
    while (last > start && text.charAt(last - 1) <= ' ') {
      last--;
    }
    Cursor cursor = new Cursor(text, start, last);
    cursor.namePrefix = unit.table.dialect.privatePrefix();
    try {
      statement(cursor);
    } catch (Fault fault) {
      unit.report(fault);
    }
  }

  /**
   * The text with blanks for comments and a line break after each statement, at the same offsets.
   */
  private String withoutComments(String text, int first) {
    if (isAscii(text)
        && Stream.of("#", "/", ";", comment).allMatch(it -> it.isEmpty() || !text.contains(it))) {
      return text;
    }
    char[] clean = text.toCharArray();
    Matcher character = CHARACTER.matcher(text);
    char commentStart = comment.isEmpty() ? '#' : comment.charAt(0);
    boolean isLineStart = true;
    int at = first;
    while (at < clean.length) {
      char next = clean[at];
      int end = at + 1;
      if (next == '"') {
        while (end < clean.length && clean[end] != '"' && clean[end] != '\n') {
          end += clean[end] == '\\' && !text.startsWith("\n", end + 1) ? 2 : 1;
        }
        end++;
      } else if (next == '\'' && character.region(at, clean.length).lookingAt()) {
        end = character.end();
      } else if (next == '/' && text.startsWith("/*", at)) {
        end = text.indexOf("*/", at + 2) + 2;
        if (end < 2) {
          unit.report(new Fault(at, at + 2, "the comment is not closed"));
          end = clean.length;
        }
        Arrays.fill(clean, at, end, ' ');
      } else if ((next == '/' || next == '#' || next == commentStart)
          && startsLineComment(text, at, isLineStart)) {
        while (end < clean.length && clean[end] != '\n') {
          end++;
        }
        Arrays.fill(clean, at, end, ' ');
      } else if (next == ';' && semicolonSeparates) {
        clean[at] = '\n';
      } else if (next >= 0x80) {
        while (end < clean.length && clean[end] >= 0x80) {
          end++;
        }
        checkCharacters(text, at, end);
      }
      isLineStart = next == '\n' || (isLineStart && next <= ' ');
      at = end;
    }
    return new String(clean);
  }

  private static boolean isAscii(String text) {
    int all = 0;
    for (int index = 0; index < text.length(); index++) {
      all |= text.charAt(index);
    }
    return all < 0x80;
  }

  /** A name may have letters of any script, but a look-alike of ASCII would silently join it. */
  private void checkCharacters(String text, int start, int end) {
    String characters = Cursor.decode(text.substring(start, end));
    for (int index = 0; index < characters.length(); index++) {
      char each = characters.charAt(index);
      String advice = adviceFor(each);
      if (!advice.isEmpty() && !isInSyntax(unit, String.valueOf(each))) {
        unit.report(new Fault(start, end, advice.formatted((int) each)));
        return;
      }
    }
  }

  private static String adviceFor(char character) {
    int type = character == '\u2212' ? Character.DASH_PUNCTUATION : Character.getType(character);
    return switch (type) {
      case Character.SPACE_SEPARATOR, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
          "this is the special space U+%04X; write a plain space";
      case Character.FORMAT, Character.CONTROL ->
          "this is the invisible character U+%04X; delete it";
      case Character.DASH_PUNCTUATION -> "this is the typographic dash U+%04X; write the plain '-'";
      case Character.INITIAL_QUOTE_PUNCTUATION, Character.FINAL_QUOTE_PUNCTUATION ->
          "this is the curly quote U+%04X; write a plain quote";
      default -> character == '\ufffd' ? "this is not valid UTF-8; save the file as UTF-8" : "";
    };
  }

  private boolean startsLineComment(String text, int at, boolean isLineStart) {
    if (text.startsWith("//", at) || (isLineStart && text.charAt(at) == '#')) {
      return true;
    }
    int after = at + comment.length();
    return !comment.isEmpty()
        && text.startsWith(comment, at)
        && (!isCommentInSyntax
            || isLineStart
            || after == text.length()
            || text.charAt(after) <= ' ');
  }

  private void statement(Cursor cursor) {
    while (!cursor.isAtEnd()) {
      int start = cursor.at;

      String name = cursor.name();
      int end = cursor.at;
      if (!name.isEmpty() && cursor.accept(":")) {
        unit.defineLabel(name, start, end);
        unit.listing.add(out -> out.label(start, cursor.show(start, end)));
        continue;
      }
      try {
        command(name, start, end, cursor);
      } catch (Fault refusal) {
        if (!runTemplate(start, end, cursor)) {
          throw refusal;
        }
      }
      return;
    }
  }

  /** A directive or an instruction, whose first word has been read. */
  private void command(String name, int start, int end, Cursor cursor) {
    if (!name.isEmpty() && cursor.peek() == '=' && !unit.vocabulary.isRegister(name)) {
      String value = cursor.show(++cursor.at, cursor.end);
      directives.assign(name, start, end, cursor);
      requireEnd(cursor);
      list(start, ".set", cursor.show(start, end) + ", " + value);
    } else if (directives.run(name, start, cursor)) {
      requireEnd(cursor);
      list(start, cursor.show(start, end), cursor.show(end, cursor.end));
    } else {
      cursor.at = start;
      unit.following = unit.table.dialect.dotFollowsInstruction() ? new Symbol(".") : null;
      try {
        instruction(start, new SyntaxMatcher(unit, cursor));
      } finally {
        unit.following = null;
      }
    }
  }

  private static void requireEnd(Cursor cursor) {
    if (!cursor.isAtEnd()) {
      throw cursor.expected("the end of the line");
    }
  }

  /** Carries out a statement that the description explains, or returns false. */
  private boolean runTemplate(int start, int nameEnd, Cursor cursor) {
    String statement = cursor.text.substring(start, cursor.end);
    for (DirectiveTemplate template : unit.table.dialect.templates()) {
      String meaning = template.rewrite(statement).orElse(null);
      if (meaning != null) {
        if (!meaning.isEmpty()) {
          runAt(meaning, start, cursor.end);
        }
        list(start, cursor.show(start, nameEnd), cursor.show(nameEnd, cursor.end));
        return true;
      }
    }
    return false;
  }

  /** Carries out a directive that is not in the source, and blames what is between the offsets. */
  private void runAt(String directive, int start, int end) {
    // Items keep offsets for later messages, so the text goes where the statement starts.
    Cursor cursor = new Cursor(" ".repeat(start) + directive, start, start + directive.length());
    try {
      String name = cursor.name();
      if (!directives.run(name, start, cursor)) {
        throw new Fault(start, end, "this stands for '" + name + "', which is no directive");
      }
      requireEnd(cursor);
    } catch (Fault fault) {
      throw new Fault(start, end, fault.reason);
    }
  }

  private void instruction(int start, SyntaxMatcher matcher) {
    List<Encoding> code = matcher.encodeAtOnce();
    if (code != null) {
      unit.addCode(start, code);
    } else {
      Item.Instruction instruction = matcher.match();
      unit.add(instruction);
      unit.pools.keep(instruction);
      if (unit.following != null) {
        unit.place(unit.following);
      }
      unit.listing.add(out -> instruction.code.forEach(each -> out.code(start, each)));
    }
  }

  private void list(int start, String directive, String arguments) {
    unit.listing.add(out -> out.directive(start, directive, arguments));
  }
}
