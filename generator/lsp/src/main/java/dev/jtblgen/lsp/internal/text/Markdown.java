package dev.jtblgen.lsp.internal.text;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Puts a user's text into Markdown so that it stays text. */
public final class Markdown {
  /**
   * The characters that Markdown treats as markup. An underscore inside a word is no markup, and is
   * not escaped, because some editors show the backslash.
   */
  private static final Pattern MARK =
      Pattern.compile(
          "[\\\\`*<>\\[\\]&~$|]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|^[#+=-]|(?<=^\\d{1,9})[.)]");

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final Pattern BACKQUOTES = Pattern.compile("`+");

  private Markdown() {}

  /** The text on one line. */
  public static String text(String text) {
    return MARK.matcher(oneLine(text).strip()).replaceAll("\\\\$0");
  }

  /** The text as code inside a line. */
  public static String code(String text) {
    String quotes = quotesFor(text, 1);
    String gap = quotes.length() > 1 ? " " : "";
    return quotes + gap + oneLine(text) + gap + quotes;
  }

  /** The lines as a block of code. */
  public static String block(String language, String lines) {
    String fence = quotesFor(lines, 3);
    return fence + language + "\n" + lines + "\n" + fence;
  }

  /** The text with a space for each character that could end a line or steer a terminal. */
  public static String oneLine(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  private static String quotesFor(String text, int fewest) {
    int longest =
        BACKQUOTES
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .mapToInt(String::length)
            .max()
            .orElse(0);
    return "`".repeat(Math.max(fewest, longest + 1));
  }
}
