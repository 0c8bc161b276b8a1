package dev.jtblgen.model.internal.common;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a field that holds Java. The code must close all that it opens and nothing else, so that it
 * cannot change the meaning of the generated code around it. The rest is for a compiler to judge.
 */
public final class JavaCode {
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\([btnfrs0-7\"'\\\\\r\n]|u+\\p{XDigit}{4})");
  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";

  private final Definition record;
  private final String field;
  private final String text;

  private JavaCode(Definition record, String field) {
    this.record = record;
    this.field = field;
    this.text = record.getString(field);
  }

  /** The field's text, which may be blank. */
  public static String of(Definition record, String field) {
    JavaCode code = new JavaCode(record, field);
    code.check();
    return code.text;
  }

  /** The field's text, which must not be blank. */
  public static String required(Definition record, String field) {
    if (record.getString(field).isBlank()) {
      throw new JavaCode(record, field).error("is empty");
    }
    return of(record, field);
  }

  private void check() {
    Deque<Character> open = new ArrayDeque<>();
    boolean hasTokens = false;
    int at = 0;
    while (at < text.length()) {
      char each = text.charAt(at);
      if (text.startsWith("//", at) || text.startsWith("/*", at)) {
        at = afterComment(at);
        continue;
      }
      hasTokens |= !Character.isWhitespace(each);
      if (each == '\\') {
        throw error("has a backslash outside a string or a comment");
      } else if (OPENERS.indexOf(each) >= 0) {
        open.push(each);
      } else if (CLOSERS.indexOf(each) >= 0
          && (open.isEmpty() || OPENERS.indexOf(open.pop()) != CLOSERS.indexOf(each))) {
        throw error("has a '" + each + "' with no '" + OPENERS.charAt(CLOSERS.indexOf(each)) + "'");
      }
      at = each == '"' || each == '\'' ? afterLiteral(at) : at + 1;
    }
    if (!open.isEmpty()) {
      throw error("has a '" + open.peek() + "' that is not closed");
    } else if (!hasTokens && !text.isBlank()) {
      throw error("is only a comment");
    }
  }

  private int afterComment(int start) {
    if (text.startsWith("/*", start)) {
      int end = text.indexOf("*/", start + 2);
      if (end < 0) {
        throw error("has a comment that is not closed");
      }
      return end + 2;
    }
    int at = start;
    while (at < text.length() && !isLineEnd(at)) {
      at++;
    }
    return at;
  }

  private int afterLiteral(int start) {
    String quote = text.startsWith("\"\"\"", start) ? "\"\"\"" : text.substring(start, start + 1);
    int at = start + quote.length();
    while (!text.startsWith(quote, at)) {
      if (at == text.length() || (isLineEnd(at) && quote.length() == 1)) {
        throw error(
            "has a " + (quote.equals("'") ? "character" : "string") + " that is not closed");
      }
      at = text.charAt(at) == '\\' ? afterEscape(at) : at + 1;
    }
    return at + quote.length();
  }

  private int afterEscape(int start) {
    Matcher escape = ESCAPE.matcher(text).region(start, text.length());
    if (!escape.lookingAt()) {
      throw error("has a backslash that starts no escape");
    }
    return escape.end();
  }

  private boolean isLineEnd(int at) {
    return text.charAt(at) == '\n' || text.charAt(at) == '\r';
  }

  private DiagnosticException error(String complaint) {
    return Description.error(record, field, "java", "the Java in " + field + " " + complaint);
  }
}
