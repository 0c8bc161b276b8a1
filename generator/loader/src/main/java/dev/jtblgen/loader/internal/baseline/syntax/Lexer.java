package dev.jtblgen.loader.internal.baseline.syntax;

import dev.jtblgen.loader.internal.baseline.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Cuts a source into tokens. Names are in ASCII. */
final class Lexer {
  private static final Set<String> KEYWORDS =
      Set.of(
          ("_ abstract assert boolean break byte case catch char class const continue default do"
                  + " double else enum extends false final finally float for goto if implements"
                  + " import instanceof int interface long native new null package private"
                  + " protected public return short static strictfp super switch synchronized this"
                  + " throw throws transient true try void volatile while")
              .split(" "));

  /** Each of these is one character longer than another token. */
  private static final Set<String> OPERATORS =
      Set.of(
          "-> :: == != <= >= && || ++ -- << >> >>> += -= *= /= %= &= |= ^= <<= >>= >>>="
              .split(" "));

  private final String source;

  /** Ends in a zero, so that looking ahead needs no test. */
  private final char[] text;

  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private int line = 1;

  private Lexer(String source) {
    this.source = source;
    this.text = (source + '\0').toCharArray();
  }

  static List<Token> tokens(String source) {
    Lexer lexer = new Lexer(source);
    while (lexer.at < source.length()) {
      lexer.scan();
    }
    lexer.add(Kind.END, "");
    return lexer.tokens;
  }

  private void add(Kind kind, String value) {
    tokens.add(new Token(kind, value, line));
  }

  private void scan() {
    while (text[at] == ' ') {
      at++;
    }
    char first = text[at];
    switch (first) {
      case '\n' -> {
        line++;
        at++;
      }
      case '\t', '\0' -> {
        Declined.unless(first == '\t' || at == source.length(), "a control character");
        at++;
      }
      case '(' -> separator("(");
      case ')' -> separator(")");
      case '.' -> separator(".");
      case ',' -> separator(",");
      case ';' -> separator(";");
      case '"' -> add(Kind.STRING, quoted(first));
      case '\'' -> add(Kind.CHARACTER, quoted(first));
      default -> {
        if (isInWord(first)) {
          word();
        } else if (first == '/' && text[at + 1] == '/') {
          skipTo(source.indexOf('\n', at));
        } else if (first == '/' && text[at + 1] == '*') {
          skipTo(source.indexOf("*/", at + 2));
          at += 2;
        } else {
          operator();
        }
      }
    }
  }

  private void separator(String spelling) {
    add(Kind.SYMBOL, spelling);
    at++;
  }

  private static boolean isInWord(char each) {
    return (each >= 'a' && each <= 'z')
        || (each >= 'A' && each <= 'Z')
        || (each >= '0' && each <= '9')
        || each == '_'
        || each == '$';
  }

  private void word() {
    int start = at;
    while (isInWord(text[at])) {
      at++;
    }
    String word = source.substring(start, at);
    if (text[start] >= '0' && text[start] <= '9') {
      add(Kind.NUMBER, word);
    } else {
      add(KEYWORDS.contains(word) ? Kind.SYMBOL : Kind.NAME, word);
    }
  }

  private void operator() {
    int start = at++;
    while (at < source.length() && OPERATORS.contains(source.substring(start, at + 1))) {
      at++;
    }
    add(Kind.SYMBOL, source.substring(start, at));
  }

  private void skipTo(int end) {
    Declined.unless(end >= 0, "an open comment");
    while (at < end) {
      char each = text[at++];
      if (each == '\n') {
        line++;
      } else if (each == '\r' || (each == '\\' && text[at] == 'u' && unicodeEscape() <= '~')) {
        throw new Declined("what may end a comment");
      }
    }
  }

  private String quoted(char quote) {
    StringBuilder value = new StringBuilder();
    int copied = ++at;
    for (char each = text[at++]; each != quote; each = text[at++]) {
      if (each == '\\') {
        value.append(text, copied, at - 1 - copied).append(escape());
        copied = at;
      } else if (each < ' ' && each != '\t') {
        throw new Declined("an open quote");
      }
    }
    return value.append(text, copied, at - 1 - copied).toString();
  }

  private char escape() {
    if (text[at] == 'u') {
      // Java replaces these before it looks for quotes and escapes.
      char value = unicodeEscape();
      Declined.unless("\"'\\\n\r".indexOf(value) < 0, "an escaped delimiter");
      return value;
    }
    int index = "btnfr\"'\\".indexOf(text[at++]);
    Declined.unless(index >= 0, "this escape");
    return "\b\t\n\f\r\"'\\".charAt(index);
  }

  private char unicodeEscape() {
    int start = ++at;
    while (at < start + 4) {
      Declined.unless(HexFormat.isHexDigit(text[at++]), "this escape");
    }
    return (char) HexFormat.fromHexDigits(source, start, at);
  }
}
