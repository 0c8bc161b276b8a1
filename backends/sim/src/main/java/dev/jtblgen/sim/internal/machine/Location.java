package dev.jtblgen.sim.internal.machine;

import org.jspecify.annotations.Nullable;

/**
 * A place in a text. Lines are counted only when something is reported.
 *
 * @param origin what the text was compiled from, if it says
 */
public record Location(Source source, int offset, @Nullable SourceLine origin) {
  /** Launch files have lines of many thousand characters. */
  private static final int CONTEXT = 100;

  public int line() {
    int line = 1;
    for (int i = 0; i < offset; i++) {
      if (isBreak(i) && !source.text().startsWith("\r\n", i)) {
        line++;
      }
    }
    return line;
  }

  public int column() {
    return offset - lineStart() + 1;
  }

  /** The origin in parentheses, after a space; or nothing. */
  public String describeOrigin() {
    return origin == null ? "" : " (" + origin + ")";
  }

  public Location plus(int characters) {
    return source.at(offset + characters);
  }

  public Fault error(String message) {
    return new Fault(this, message, false);
  }

  /** An error about text that may be valid, but that jsim cannot run. */
  public Fault unsupported(String message) {
    return new Fault(this, message, true);
  }

  /** An error about the character here, which has no meaning in the language. */
  public Fault strayCharacter() {
    int character = source.text().codePointAt(offset);
    int type = character == 0x2212 ? Character.DASH_PUNCTUATION : Character.getType(character);
    String advice =
        switch (type) {
          case Character.SPACE_SEPARATOR -> ", a special space; write a plain space";
          case Character.FORMAT -> ", which is invisible; delete it";
          case Character.DASH_PUNCTUATION -> ", a typographic dash; write the plain '-'";
          case Character.INITIAL_QUOTE_PUNCTUATION, Character.FINAL_QUOTE_PUNCTUATION ->
              ", a curly quote; write the plain '\"'";
          default -> "";
        };
    return error(
        character == 0xFFFD
            ? "this is not valid UTF-8; save the file as UTF-8"
            : "unexpected character U+%04X%s".formatted(character, advice));
  }

  /** The message under its place, followed by the source line and a caret. */
  public String render(String severity, String message) {
    String text = source.text();
    int start = Math.max(lineStart(), offset - CONTEXT);
    int end = offset;
    while (end < text.length() && end < offset + CONTEXT && !isBreak(end)) {
      end++;
    }
    String quoted = text.substring(start, end).replaceAll("[\\p{Cntrl}&&[^\t]]", "?");
    String indent = text.substring(start, offset).replaceAll("[^\t]", " ");
    String place = source.name() + ":" + line() + ":" + column();
    return place + ": " + severity + ": " + message + "\n" + quoted + "\n" + indent + "^";
  }

  private int lineStart() {
    int start = offset;
    while (start > source.start() && !isBreak(start - 1)) {
      start--;
    }
    return start;
  }

  private boolean isBreak(int index) {
    char character = source.text().charAt(index);
    return character == '\n' || character == '\r';
  }
}
