package dev.jtblgen.lang.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** Finds the comment that a description gives a declaration, as one line without its marks. */
public final class Comments {
  private static final Pattern STATEMENT =
      Pattern.compile("(?:defm?|(?:multi)?class|let|foreach|if)\\b.*");

  /** A line that only leads into the next statement, such as {@code let mayLoad = true in}. */
  private static final Pattern LEAD_IN = Pattern.compile("(?:let|foreach|if)\\b.*\\b(?:in|then)");

  /** A banner, or a statement that is commented out. */
  private static final Pattern NO_PROSE =
      Pattern.compile(".*(?:===|---|\\*\\*\\*).*|(?:defm?|let) .*[;{]");

  private static final Pattern OPENING_MARK = Pattern.compile("^(?://+|/?\\*+)");
  private static final Pattern SPACE = Pattern.compile("\\s+");

  /**
   * A longer line is not searched for a comment: it may hold thousands of declarations, and each
   * would scan it.
   */
  private static final int LONGEST_LINE = 10_000;

  /** How far the start of a statement may be above the name of its multiclass. */
  private static final int LONGEST_HEAD = 4;

  private Comments() {}

  /** The comment at the end of a name's line, or else above that line. Empty if there is none. */
  public static String at(Span name) {
    return ofLine(name.file(), name.line());
  }

  /** As {@link #at}, for the statement that holds a place and may start some lines above it. */
  public static String ofStatement(Span place) {
    SourceFile file = place.file();
    int line = place.line();
    while (!STATEMENT.matcher(text(file, line)).matches()) {
      line--;
      if (line < Math.max(1, place.line() - LONGEST_HEAD) || isComplete(text(file, line))) {
        return "";
      }
    }
    return ofLine(file, line);
  }

  private static String ofLine(SourceFile file, int first) {
    int line = first;
    String trailing = trailing(text(file, line));
    if (!trailing.isEmpty()) {
      return trailing;
    }
    do {
      line--;
    } while (LEAD_IN.matcher(text(file, line)).matches());
    return endingAt(file, line);
  }

  private static boolean isComplete(String line) {
    return line.endsWith(";") || line.endsWith("{") || line.endsWith("}");
  }

  /** The comment after the semicolon of a statement, or the comma of a template argument. */
  private static String trailing(String line) {
    boolean inString = false;
    for (int at = 0; at < line.length(); at++) {
      char next = line.charAt(at);
      if (inString && next == '\\') {
        at++;
      } else if (next == '"') {
        inString = !inString;
      } else if (!inString && line.startsWith("//", at)) {
        String code = line.substring(0, at).strip();
        boolean isArgument = code.endsWith(",") && !STATEMENT.matcher(code).matches();
        return code.endsWith(";") || isArgument ? unmarked(line.substring(at)) : "";
      }
    }
    return "";
  }

  /** The comment whose last line is {@code last}, back to a banner. */
  private static String endingAt(SourceFile file, int last) {
    Deque<String> lines = new ArrayDeque<>();
    boolean isBlock = text(file, last).endsWith("*/");
    for (int line = last; line >= 1; line--) {
      String text = text(file, line);
      if (isBlock && text.indexOf("/*") > 0) {
        // That comment belongs to the code before it.
        return "";
      }
      if ((!isBlock && !text.startsWith("//")) || NO_PROSE.matcher(unmarked(text)).matches()) {
        break;
      }
      lines.addFirst(unmarked(isBlock ? withoutClosingMark(text) : text));
      if (isBlock && text.startsWith("/*")) {
        break;
      }
    }
    return SPACE.matcher(String.join(" ", lines).strip()).replaceAll(" ");
  }

  private static String unmarked(String comment) {
    return OPENING_MARK.matcher(comment).replaceFirst("").strip();
  }

  private static String withoutClosingMark(String line) {
    return line.endsWith("*/") ? line.substring(0, line.length() - 2) : line;
  }

  private static String text(SourceFile file, int line) {
    if (line < 1) {
      return "";
    }
    Span text = file.line(line);
    return text.end() - text.start() > LONGEST_LINE ? "" : text.text().strip();
  }
}
