package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Location;
import dev.jtblgen.sim.internal.machine.Source;
import dev.jtblgen.sim.internal.machine.SourceLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Splits PTX into tokens, with one token of look-ahead. */
final class Lexer {
  private final Source source;
  private final String text;
  private final Map<Integer, String> files = new HashMap<>();
  private @Nullable SourceLine sourceLine;
  private int position;
  private Token upcoming;

  Lexer(Source source) {
    this.source = source;
    this.text = source.text();
    this.position = source.start();
    this.upcoming = scan();
  }

  Token peek() {
    return upcoming;
  }

  boolean at(Token.Kind kind) {
    return upcoming.kind() == kind;
  }

  boolean at(String wanted) {
    return upcoming.is(wanted);
  }

  /** Whether the token after the upcoming one is a name other than the constant WARP_SZ. */
  boolean nameFollows() {
    int saved = position;
    Token following = scan();
    position = saved;
    return following.kind() == Token.Kind.NAME && !following.is("WARP_SZ");
  }

  Token next() {
    Token token = upcoming;
    if (token.kind() == Token.Kind.END) {
      throw token.error("the text ends in the middle of a statement");
    }
    upcoming = scan();
    return token;
  }

  boolean accept(String wanted) {
    if (!at(wanted)) {
      return false;
    }
    next();
    return true;
  }

  void expect(String wanted) {
    if (!accept(wanted)) {
      throw upcoming.unexpected("'" + wanted + "'");
    }
  }

  Token expect(Token.Kind kind) {
    if (!at(kind)) {
      throw upcoming.unexpected("a " + kind.name().toLowerCase(Locale.ROOT));
    }
    return next();
  }

  /** Reads one or more items with commas between them. */
  <T> List<T> commaSeparated(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** Skips a directive that only serves debuggers or the optimizer, if one is next. */
  boolean skipAnnotation() {
    if (accept(".loc")) {
      sourceLine = readSourceLine();
    } else if (accept(".file")) {
      readFile();
    } else if (accept(".pragma")) {
      commaSeparated(() -> expect(Token.Kind.STRING));
      expect(";");
    } else if (accept(".section")) {
      while (!accept("}")) {
        next();
      }
    } else {
      return false;
    }
    return true;
  }

  /** The place of an instruction, with the line that the latest {@code .loc} gave. */
  Location place(Token token) {
    return new Location(source, token.location().offset(), sourceLine);
  }

  void forgetSourceLine() {
    sourceLine = null;
  }

  private @Nullable SourceLine readSourceLine() {
    int file = number();
    int line = number();
    number();
    SourceLine inlinedAt = null;
    while (accept(",")) {
      if (accept("inlined_at")) {
        inlinedAt = new SourceLine(files, number(), number(), null);
        number();
      } else {
        expect("function_name");
        next();
        new OperandParser(this).offset();
      }
    }
    // Line 0 marks code that belongs to no line.
    return line == 0 ? inlinedAt : new SourceLine(files, file, line, inlinedAt);
  }

  private void readFile() {
    int file = number();
    String name = unquoted(expect(Token.Kind.STRING));
    if (at(Token.Kind.STRING)) {
      name += "/" + unquoted(next());
    }
    files.put(file, name);
    // A timestamp and a size may follow.
    while (accept(",")) {
      expect(Token.Kind.NUMBER);
    }
  }

  private static String unquoted(Token string) {
    return string.text().substring(1, string.text().length() - 1);
  }

  private int number() {
    return new OperandParser(this).count(0, Integer.MAX_VALUE);
  }

  private Token scan() {
    skipSpace();
    int start = position;
    Token.Kind kind = position < text.length() ? scanToken() : Token.Kind.END;
    return new Token(kind, text.substring(start, position), source.at(start));
  }

  private Token.Kind scanToken() {
    int start = position;
    char first = text.charAt(position++);
    if (first >= '0' && first <= '9') {
      skipNumber(start);
      return Token.Kind.NUMBER;
    }
    if (first == '.' && isWord(charAt(position))) {
      skipWord();
      while (text.startsWith("::", position)) {
        position += 2;
        skipWord();
      }
      return Token.Kind.DIRECTIVE;
    }
    if (isWord(first) || (first == '%' && isWord(charAt(position)))) {
      skipWord();
      return Token.Kind.NAME;
    }
    if (first == '"') {
      position = text.indexOf('"', position) + 1;
      if (position == 0) {
        throw source.at(start).error("this string is not closed");
      }
      return Token.Kind.STRING;
    }
    if ("{}()[]<>,;:@!|+-*/%&^~=?".indexOf(first) < 0) {
      throw source.at(start).strayCharacter();
    }
    if (("<>&|=".indexOf(first) >= 0 && charAt(position) == first)
        || ("<>!".indexOf(first) >= 0 && charAt(position) == '=')) {
      position++;
    }
    return Token.Kind.PUNCTUATION;
  }

  private void skipNumber(int start) {
    boolean decimal = "xXfFdD".indexOf(charAt(start + 1)) < 0;
    while (isWord(charAt(position))
        || charAt(position) == '.'
        || (decimal
            && "+-".indexOf(charAt(position)) >= 0
            && "eE".indexOf(charAt(position - 1)) >= 0)) {
      position++;
    }
  }

  private void skipSpace() {
    while (true) {
      if (Character.isWhitespace(charAt(position))) {
        position++;
      } else if (text.startsWith("//", position) || atLineMarker()) {
        skipLine();
      } else if (text.startsWith("/*", position)) {
        int end = text.indexOf("*/", position + 2);
        if (end < 0) {
          throw source.at(position).error("this comment is not closed");
        }
        position = end + 2;
      } else {
        return;
      }
    }
  }

  /** What the C preprocessor leaves behind. */
  private boolean atLineMarker() {
    return text.startsWith("#line ", position)
        || (text.startsWith("# ", position) && Character.isDigit(charAt(position + 2)));
  }

  private void skipLine() {
    while (position < text.length() && charAt(position) != '\n' && charAt(position) != '\r') {
      position++;
    }
  }

  private void skipWord() {
    while (isWord(charAt(position))) {
      position++;
    }
  }

  private char charAt(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  private static boolean isWord(char character) {
    return character < 128
        && (Character.isLetterOrDigit(character) || character == '_' || character == '$');
  }
}
