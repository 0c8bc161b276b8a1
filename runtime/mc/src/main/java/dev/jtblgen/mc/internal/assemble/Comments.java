package dev.jtblgen.mc.internal.assemble;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Blanks the comments of a text, and ends each statement with a line break. Offsets do not change.
 */
final class Comments {
  private static final Pattern CHARACTER = Pattern.compile("'(?:\\\\.|[^\\\\'\n])'");

  private final Unit unit;
  private final String comment;

  /**
   * If instructions have the comment string in them, as in #4, a comment needs a blank after it.
   */
  private final boolean isCommentInSyntax;

  private final boolean semicolonSeparates;

  Comments(Unit unit) {
    this.unit = unit;
    this.comment = unit.table.dialect.comment();
    this.isCommentInSyntax = isInSyntax(unit, comment);
    this.semicolonSeparates = !isInSyntax(unit, ";");
  }

  private static boolean isInSyntax(Unit unit, String text) {
    return unit.table.forms.stream().anyMatch(form -> form.syntax.contains(text));
  }

  /** As {@link #of}, and also handles a file's byte order mark, encoding and line ends. */
  Text ofFile(Text file) {
    String written = file.characters();
    int nul = written.indexOf('\0');
    if (nul >= 0 && nul < 4) {
      unit.report(
          new SourceError(
              file.origin(), file.origin(), "this file is in UTF-16 or UTF-32; save it as UTF-8"));
      return new Text("", file.origin());
    }
    int first = written.startsWith("\u00ef\u00bb\u00bf") ? 3 : 0;
    // A lone carriage return ends a line too, or one comment would hide the rest of the file.
    String text = written.indexOf('\r') < 0 ? written : written.replaceAll("\r(?!\n)", "\n");
    return of(new Text(text.substring(first), file.origin() + first));
  }

  Text of(Text written) {
    String text = written.characters();
    int origin = written.origin();
    if (isAscii(text)
        && Stream.of("#", "/", ";", comment).allMatch(it -> it.isEmpty() || !text.contains(it))) {
      return written;
    }
    char[] clean = text.toCharArray();
    Matcher character = CHARACTER.matcher(text);
    char commentStart = comment.isEmpty() ? '#' : comment.charAt(0);
    boolean isLineStart = true;
    int at = 0;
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
      } else if (next == '\\' && text.startsWith("@", end)) {
        // A macro's counter, even where @ starts a comment.
        end++;
      } else if (next == '/' && text.startsWith("/*", at)) {
        end = text.indexOf("*/", at + 2) + 2;
        if (end < 2) {
          unit.report(new SourceError(origin + at, origin + at + 2, "the comment is not closed"));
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
        checkCharacters(text.substring(at, end), origin + at, origin + end);
      }
      isLineStart = next == '\n' || (isLineStart && next <= ' ');
      at = end;
    }
    return new Text(new String(clean), origin);
  }

  private static boolean isAscii(String text) {
    int all = 0;
    for (int index = 0; index < text.length(); index++) {
      all |= text.charAt(index);
    }
    return all < 0x80;
  }

  /** A name may have letters of any script, but a look-alike of ASCII would silently join it. */
  private void checkCharacters(String bytes, int start, int end) {
    String characters = Cursor.decode(bytes);
    for (int index = 0; index < characters.length(); index++) {
      char each = characters.charAt(index);
      String advice = adviceFor(each);
      if (!advice.isEmpty() && !isInSyntax(unit, String.valueOf(each))) {
        unit.report(new SourceError(start, end, advice.formatted((int) each)));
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
}
