package dev.jtblgen.ir.text;

import static dev.jtblgen.ir.text.SourceText.isDigit;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.ir.internal.Limits;
import dev.jtblgen.ir.internal.Syntax;
import java.math.BigInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A cursor over the tokens of a file, which can be moved back to any token's offset. */
final class Lexer {
  enum Kind {
    END,
    PUNCTUATION,
    WORD,
    LABEL,
    STRING,
    INTEGER,
    FLOAT,
    /** {@code %name}. */
    LOCAL,
    /** {@code @name}. */
    GLOBAL,
    /** {@code !name} or {@code !0}. */
    METADATA,
    /** {@code #0}, or the {@code #dbg_value} of a debug record. */
    HASH,
    /** {@code $name}. */
    COMDAT
  }

  private static final long SPARE_LANES = 1 << 20;
  private static final String PUNCTUATION = "=,*()[]{}<>!|^:";

  private final byte[] bytes;
  private final Position file;
  private final SourceText source;
  private int cursor;
  private int start;
  private int previousEnd;
  private Kind kind = Kind.END;
  private String text = "";
  private boolean numbered;
  private int nesting;
  private final AtomicLong spareLanes;

  Lexer(String name, byte[] bytes) {
    this.spareLanes = new AtomicLong(SPARE_LANES + 4L * bytes.length);
    this.bytes = bytes;
    this.file = Position.startOf(name, bytes);
    this.source = new SourceText(file, bytes);
  }

  private Lexer(Lexer original) {
    this.spareLanes = original.spareLanes;
    this.bytes = original.bytes;
    this.file = original.file;
    this.source = original.source;
  }

  /** Another cursor in the same file, which another thread may use. */
  Lexer fork(int offset) {
    Lexer fork = new Lexer(this);
    fork.seek(offset);
    return fork;
  }

  Kind kind() {
    return kind;
  }

  /** The token without its sigil, quotes or colon, and with escapes resolved. */
  String text() {
    return text;
  }

  /** Whether the name of this token is a bare number. */
  boolean isNumbered() {
    return numbered;
  }

  int offset() {
    return start;
  }

  Position position() {
    return file.at(start);
  }

  Position position(int offset) {
    return file.at(offset);
  }

  void seek(int offset) {
    cursor = offset;
    advance();
  }

  boolean is(Kind candidate) {
    return kind == candidate;
  }

  boolean is(char punctuation) {
    return kind == Kind.PUNCTUATION && bytes[start] == punctuation;
  }

  boolean is(String word) {
    // Words keep their hash codes, and most of these tests fail.
    return kind == Kind.WORD && text.hashCode() == word.hashCode() && text.equals(word);
  }

  /** The first character of the token after this one. */
  int peek() {
    return source.at(source.skipBlanks(cursor));
  }

  boolean accept(char punctuation) {
    return advanceIf(is(punctuation));
  }

  boolean accept(String word) {
    return advanceIf(is(word));
  }

  /** Takes a comma, unless it leads to the metadata that ends an instruction. */
  boolean acceptListComma() {
    return advanceIf(is(',') && peek() != '!');
  }

  private boolean advanceIf(boolean found) {
    if (found) {
      advance();
    }
    return found;
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw expected("'" + punctuation + "'");
    }
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  /** Takes any token and gives its text. */
  String take() {
    String taken = text;
    advance();
    return taken;
  }

  String take(Kind wanted, String description) {
    if (kind != wanted) {
      throw expected(description);
    }
    return take();
  }

  String string() {
    return take(Kind.STRING, "a string");
  }

  /** Takes a whole number from 0 to {@code limit}. */
  long number(String description, long limit) {
    if (kind != Kind.INTEGER) {
      throw expected(description);
    }
    BigInteger value = integer();
    if (value.signum() < 0 || value.bitLength() >= Long.SIZE || value.longValue() > limit) {
      throw error(description + " must be between 0 and " + limit);
    }
    advance();
    return value.longValue();
  }

  /** The value of this integer token. */
  BigInteger integer() {
    return text.length() < 19 ? BigInteger.valueOf(Long.parseLong(text)) : new BigInteger(text);
  }

  /** Takes the number after {@code align}. */
  long alignment() {
    int offset = start;
    long alignment = number("an alignment", 1L << 32);
    if (Long.bitCount(alignment) != 1) {
      throw error(offset, "an alignment must be a power of two");
    }
    return alignment;
  }

  /** Takes a balanced pair of parentheses and gives the text between them. */
  String parenthesized() {
    int open = start;
    expect('(');
    for (int depth = 1; depth > 0; advance()) {
      if (kind == Kind.END) {
        throw error(open, "this '(' is never closed");
      }
      depth += is('(') ? 1 : is(')') ? -1 : 0;
    }
    return new String(bytes, open + 1, previousEnd - open - 2, ISO_8859_1);
  }

  /** Skips from an opening brace past its closing brace without making tokens. */
  void skipBraces() {
    seek(source.skipBraces(cursor));
  }

  void enter() {
    checkNesting(++nesting);
  }

  void leave() {
    nesting--;
  }

  /** Counts lanes that the text implies without spelling them out, since each takes memory. */
  void implyLanes(long count) {
    if (spareLanes.addAndGet(-count) < 0) {
      throw error("the splats and shuffles of this module have too many lanes in all");
    }
  }

  void checkNesting(int depth) {
    if (depth > Limits.NESTING) {
      throw error("nesting is deeper than " + Limits.NESTING + " levels");
    }
  }

  IrException error(String reason) {
    return error(start, reason);
  }

  IrException error(int offset, String reason) {
    return new IrException(file.at(offset), reason);
  }

  IrException expected(String description) {
    if (kind == Kind.END) {
      return error(previousEnd, "expected " + description + ", found the end of the file");
    }
    String token = new String(bytes, start, Math.min(cursor - start, 40), UTF_8);
    return error(
        "expected " + description + ", found '" + token.lines().findFirst().orElse("") + "'");
  }

  void advance() {
    previousEnd = cursor;
    start = source.skipBlanks(cursor);
    cursor = start + 1;
    numbered = false;
    int c = source.at(start);
    if (c < 0) {
      cursor = start;
      kind = Kind.END;
      text = "";
    } else if (c == '%' || c == '@' || c == '#') {
      name(c == '%' ? Kind.LOCAL : c == '@' ? Kind.GLOBAL : Kind.HASH);
    } else if (c == '!'
        && (Syntax.isNameCharacter(source.at(cursor)) || source.at(cursor) == '\\')) {
      metadataName();
    } else if (c == '"') {
      text = quoted(start);
      kind = source.at(cursor) == ':' ? Kind.LABEL : Kind.STRING;
      cursor += kind == Kind.LABEL ? 1 : 0;
    } else if (Syntax.isNameCharacter(c) || c == '+') {
      bareToken(c);
    } else if (PUNCTUATION.indexOf(c) >= 0) {
      kind = Kind.PUNCTUATION;
      text = "";
    } else {
      throw error(
          c > ' ' && c <= '~'
              ? "unexpected character '" + (char) c + "'"
              : source.describeStray(start));
    }
  }

  private void name(Kind sigil) {
    kind = sigil;
    if (source.at(cursor) == '"') {
      text = quoted(cursor);
    } else {
      int from = cursor;
      numbered = isDigit(source.at(from));
      cursor = numbered ? source.skipDigits(from) : source.skipName(from);
      text = source.word(from, cursor);
    }
    if (text.isEmpty()) {
      throw error("expected a name after '" + (char) bytes[start] + "'");
    }
  }

  private void metadataName() {
    kind = Kind.METADATA;
    numbered = isDigit(source.at(cursor));
    cursor = numbered ? source.skipDigits(cursor) : source.skipName(cursor);
    while (!numbered && source.at(cursor) == '\\') {
      cursor = source.skipName(cursor + 1);
    }
    // Escapes stay as they are written: the name is only ever compared and printed.
    text = source.word(start + 1, cursor);
  }

  private void bareToken(int first) {
    int end = source.skipName(cursor);
    if (source.at(end) == ':') {
      kind = Kind.LABEL;
      numbered = source.skipDigits(start) == end;
      text = source.word(start, end);
      cursor = end + 1;
    } else if (first == '$') {
      name(Kind.COMDAT);
    } else {
      boolean signed = first == '-' || first == '+';
      if (isDigit(source.at(signed ? cursor : start))) {
        numberToken(end);
      } else {
        kind = Kind.WORD;
        cursor = end;
      }
      text = source.word(start, cursor);
    }
  }

  private void numberToken(int wordEnd) {
    if (source.matches(isDigit(source.at(start)) ? start : start + 1, "0x")) {
      kind = Kind.FLOAT;
      // A name may hold the minus of an exponent, but not its plus.
      boolean plus = source.at(wordEnd) == '+' && (source.at(wordEnd - 1) | 0x20) == 'p';
      cursor = plus ? source.skipDigits(wordEnd + 1) : wordEnd;
      return;
    }
    cursor = source.skipDigits(cursor);
    kind = source.at(cursor) == '.' ? Kind.FLOAT : Kind.INTEGER;
    if (kind == Kind.FLOAT) {
      cursor = source.skipDigits(cursor + 1);
      int digits = cursor + (source.at(cursor + 1) == '+' || source.at(cursor + 1) == '-' ? 2 : 1);
      if ((source.at(cursor) == 'e' || source.at(cursor) == 'E') && isDigit(source.at(digits))) {
        cursor = source.skipDigits(digits);
      }
    }
  }

  private String quoted(int quote) {
    int i = quote + 1;
    while (i < bytes.length && bytes[i] != '"' && bytes[i] != '\\') {
      i++;
    }
    if (source.at(i) == '"') {
      cursor = i + 1;
      return source.word(quote + 1, i);
    }
    StringBuilder value = new StringBuilder(source.word(quote + 1, i));
    for (; source.at(i) != '"'; i++) {
      int c = source.at(i);
      if (c < 0) {
        throw error(quote, "this string is never closed");
      }
      if (c == '\\' && source.at(i + 1) == '\\') {
        i++;
      } else if (c == '\\' && source.hexDigit(i + 1) >= 0 && source.hexDigit(i + 2) >= 0) {
        c = 16 * source.hexDigit(i + 1) + source.hexDigit(i + 2);
        i += 2;
      }
      value.append((char) c);
    }
    cursor = i + 1;
    return value.toString();
  }
}
