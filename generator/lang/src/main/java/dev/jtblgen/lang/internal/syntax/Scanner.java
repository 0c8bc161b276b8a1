package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.token.Token;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads single tokens. A token's value lives in this object's fields, so none is allocated. */
class Scanner {
  static final String UNTERMINATED_CODE = "unterminated-code";

  Symbol symbol;
  long number;
  String text = "";
  Operator operator = Operator.ADD;

  /** What is wrong with an invalid token. */
  @Nullable Diagnostic invalid;

  Cursor cursor;

  /** Where the token starts in the cursor's file. */
  int first;

  private final Symbols symbols;
  private final Map<Symbol, Operator> operators = new HashMap<>();

  /** Indexed by symbol id; the keywords are interned first. */
  private @Nullable Token[] keywords = new Token[0];

  Scanner(Cursor cursor, Symbols symbols) {
    this.cursor = cursor;
    this.symbols = symbols;
    this.symbol = symbols.intern("");
    for (Token candidate : Token.values()) {
      if (!candidate.keyword().isEmpty()) {
        int id = symbols.intern(candidate.keyword()).id;
        keywords = Arrays.copyOf(keywords, Math.max(keywords.length, id + 1));
        keywords[id] = candidate;
      }
    }
    for (Operator candidate : Operator.values()) {
      if (candidate.isBang()) {
        operators.put(symbols.intern(candidate.spelling), candidate);
      }
    }
  }

  /** Reads the token that starts at the cursor. */
  final Token scan() {
    first = cursor.position;
    cursor.atLineStart = false;
    int character = cursor.peek(0);
    if (character == Cursor.END) {
      return Token.END;
    } else if (Cursor.isLetter(character)) {
      return word();
    } else if (Cursor.isDigit(character)) {
      return digitsStartName() ? word() : number();
    }
    cursor.position++;
    return switch (character) {
      case ',' -> Token.COMMA;
      case ';' -> Token.SEMICOLON;
      case ':' -> Token.COLON;
      case '(' -> Token.LEFT_PAREN;
      case ')' -> Token.RIGHT_PAREN;
      case '{' -> Token.LEFT_BRACE;
      case '}' -> Token.RIGHT_BRACE;
      case '<' -> Token.LESS;
      case '>' -> Token.GREATER;
      case ']' -> Token.RIGHT_BRACKET;
      case '=' -> Token.EQUALS;
      case '?' -> Token.QUESTION;
      case '#' -> Token.PASTE;
      case '[' -> cursor.peek(0) == '{' ? codeBlock() : Token.LEFT_BRACKET;
      case '-' -> Cursor.isDigit(cursor.peek(0)) ? digits(10) : Token.MINUS;
      case '+' -> Cursor.isDigit(cursor.peek(0)) ? digits(10) : Token.PLUS;
      case '.' -> dots();
      case '"' -> string();
      case '$' -> dollarName();
      case '!' -> bang();
      default -> {
        StrayText stray = StrayText.skip(cursor, first);
        yield invalid(stray.tag(), stray.message());
      }
    };
  }

  private Token word() {
    cursor.skipWord();
    symbol = symbols.intern(cursor.bytes, first, cursor.position);
    Token keyword = symbol.id < keywords.length ? keywords[symbol.id] : null;
    return keyword == null ? Token.NAME : keyword;
  }

  /**
   * A name may start with digits, as in {@code 64Bit}, unless it reads as a number in some base.
   */
  private boolean digitsStartName() {
    int length = 1;
    while (Cursor.isDigit(cursor.peek(length))) {
      length++;
    }
    int letter = cursor.peek(length);
    int radix = letter == 'x' ? 16 : letter == 'b' ? 2 : 0;
    return Cursor.isLetter(letter) && digitValue(cursor.peek(length + 1), radix) < 0;
  }

  private static int digitValue(int character, int radix) {
    return character < 0x80 && radix > 0 ? Character.digit(character, radix) : -1;
  }

  private Token number() {
    if (cursor.peek(0) == '0' && (cursor.peek(1) == 'x' || cursor.peek(1) == 'b')) {
      cursor.position += 2;
      return digits(cursor.peek(-1) == 'x' ? 16 : 2);
    }
    return digits(10);
  }

  private Token digits(int radix) {
    int from = cursor.position;
    long value = 0;
    while (digitValue(cursor.peek(0), radix) >= 0) {
      value = value * radix + digitValue(cursor.peek(0), radix);
      cursor.position++;
    }
    boolean negative = cursor.bytes[first] == '-';
    number = negative ? -value : value;
    if (cursor.position - from > 15) {
      try {
        Long.parseUnsignedLong(cursor.text(from, cursor.position), radix);
        if (negative && value < 0 && value != Long.MIN_VALUE) {
          throw new NumberFormatException();
        }
      } catch (NumberFormatException tooLarge) {
        return invalid("number-too-large", "this number does not fit in 64 bits");
      }
    }
    return radix == 2 ? Token.BINARY : Token.INTEGER;
  }

  private Token dots() {
    if (cursor.peek(0) != '.') {
      return Token.DOT;
    }
    cursor.position++;
    if (cursor.peek(0) != '.') {
      return invalid("syntax", "a range is written with three dots: '...'");
    }
    cursor.position++;
    return Token.ELLIPSIS;
  }

  private Token string() {
    StringBuilder unescaped = null;
    int run = cursor.position;
    int badEscape = -1;
    while (cursor.peek(0) != '"') {
      if (cursor.atLineEnd()) {
        return invalid("unterminated-string", "this string has no closing '\"' on its line");
      }
      if (cursor.bytes[cursor.position++] == '\\' && !cursor.atLineEnd()) {
        int escape = "\\'\"tn".indexOf(cursor.peek(0));
        if (escape >= 0) {
          unescaped = unescaped == null ? new StringBuilder() : unescaped;
          unescaped
              .append(cursor.text(run, cursor.position - 1))
              .append("\\'\"\t\n".charAt(escape));
          run = ++cursor.position;
        } else if (badEscape < 0) {
          badEscape = cursor.position - 1;
        }
      }
    }
    String rest = cursor.text(run, cursor.position++);
    text = unescaped == null ? rest : unescaped.append(rest).toString();
    if (badEscape >= 0) {
      invalid =
          Diagnostic.error(
              "invalid-escape",
              cursor.span(badEscape, badEscape + 2),
              "unknown escape; a string may hold \\\\, \\', \\\", \\t and \\n");
      return Token.INVALID;
    }
    return Token.STRING;
  }

  private Token codeBlock() {
    byte[] bytes = cursor.bytes;
    for (int i = first + 2; i + 1 < bytes.length; i++) {
      if (bytes[i] == '}' && bytes[i + 1] == ']') {
        text = cursor.text(first + 2, i);
        cursor.position = i + 2;
        return Token.CODE_BLOCK;
      }
      // llvm-tblgen skips the byte after any other brace, so "}}]" does not end a block.
      i += bytes[i] == '}' ? 1 : 0;
    }
    cursor.position = bytes.length;
    return invalid(
        UNTERMINATED_CODE,
        "this code block is never closed with '}]'; after a '}' it needs a space");
  }

  private Token dollarName() {
    boolean valid = Cursor.isLetter(cursor.peek(0));
    cursor.skipWord();
    text = symbols.intern(cursor.bytes, first + 1, cursor.position).text;
    return valid ? Token.DOLLAR_NAME : invalid("syntax", "a letter or '_' must follow '$'");
  }

  private Token bang() {
    cursor.skipWord();
    Symbol name = symbols.intern(cursor.bytes, first, cursor.position);
    Operator known = operators.get(name);
    if (known == null) {
      List<String> names = operators.keySet().stream().map(Symbol::toString).toList();
      invalid =
          Diagnostic.error(
                  "unknown-operator",
                  cursor.span(first, cursor.position),
                  "unknown operator '" + name + "'")
              .suggesting(name.text, names);
      return Token.INVALID;
    }
    operator = known;
    return Token.BANG;
  }

  private Token invalid(String tag, String message) {
    invalid = Diagnostic.error(tag, cursor.span(first, cursor.position), message);
    return Token.INVALID;
  }
}
