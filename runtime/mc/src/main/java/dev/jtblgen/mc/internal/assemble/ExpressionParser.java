package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.internal.encode.Operators;
import dev.jtblgen.mc.internal.encode.Value;
import dev.jtblgen.mc.internal.table.Dialect;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads expressions, with the precedence of GNU's assembler, and folds what is constant. */
final class ExpressionParser {
  private static final int MOST_TERMS = 1_000;

  private final Unit unit;
  private final Cursor cursor;
  private int terms;

  /** Only an instruction's operand gets an entry in a literal pool, as in {@code ldr r0, =x}. */
  private boolean allowsLiterals;

  private ExpressionParser(Unit unit, Cursor cursor, boolean allowsLiterals) {
    this.allowsLiterals = allowsLiterals;
    this.unit = unit;
    this.cursor = cursor;
  }

  /**
   * Reads an instruction's operand. If no expression starts here, returns null and leaves the
   * cursor.
   */
  static @Nullable Expression find(Unit unit, Cursor cursor) {
    return new ExpressionParser(unit, cursor, true).whole();
  }

  /** Reads a directive's argument. */
  static Expression require(Unit unit, Cursor cursor) {
    Expression found = new ExpressionParser(unit, cursor, false).whole();
    if (found == null) {
      throw cursor.expected("a number or a symbol");
    }
    return found;
  }

  /** A number that must be known already, and lie in a range. */
  static long constant(Unit unit, Cursor cursor, long least, long most) {
    int start = cursor.skip();
    if (!(require(unit, cursor) instanceof Expression.Constant constant)) {
      throw new SourceError(start, cursor.at, "this must be a number that is known here");
    }
    if (constant.value() < least || constant.value() > most) {
      throw new SourceError(
          start,
          cursor.at,
          "this must be from " + least + " to " + most + ", not " + constant.value());
    }
    return constant.value();
  }

  private static int precedence(String operator) {
    return switch (operator) {
      case "||" -> 1;
      case "&&" -> 2;
      case "+", "-" -> 4;
      case "|", "&", "^" -> 5;
      case "*", "/", "%", "<<", ">>" -> 6;
      default -> 3;
    };
  }

  private @Nullable Expression whole() {
    Expression found = binary(0);
    for (Relocation each : unit.vocabulary.relocations) {
      if (found != null && each.prefix().isEmpty() && cursor.accept(each.suffix())) {
        return part(each, found);
      }
    }
    return found;
  }

  private @Nullable Expression binary(int above) {
    Expression left = term();
    while (left != null) {
      int at = cursor.skip();
      String operator = nextOperator();
      // An operator that no term follows belongs to the instruction's syntax, as in [4 + r1].
      Expression right =
          operator.isEmpty() || precedence(operator) <= above || isRegisterNext()
              ? null
              : binary(precedence(operator));
      if (right == null) {
        cursor.at = at;
        break;
      }
      left = fold(operator, left, right, at);
    }
    return left;
  }

  private String nextOperator() {
    if ("|&=!<>+-^*/%".indexOf(cursor.peek()) >= 0 && !isRegisterNext()) {
      for (String operator : Operators.ALL) {
        if (cursor.acceptHere(operator)) {
          return operator;
        }
      }
    }
    return "";
  }

  private boolean isRegisterNext() {
    int at = cursor.at;
    // Where registers are called by bare numbers, a number after an operator is still a number.
    boolean isRegister =
        !Cursor.isDigit(cursor.peek())
            && !unit.vocabulary.registers(cursor).isEmpty()
            && !Cursor.isNamePart(cursor.charAt(cursor.at));
    cursor.at = at;
    return isRegister;
  }

  private static Expression fold(String operator, Expression left, Expression right, int at) {
    Expression.Binary binary = new Expression.Binary(operator, left, right, at);
    return left instanceof Expression.Constant first && right instanceof Expression.Constant second
        ? new Expression.Constant(
            binary.apply(Value.of(first.value()), Value.of(second.value())).number())
        : binary;
  }

  private static Expression part(Relocation relocation, Expression whole) {
    return whole instanceof Expression.Constant constant
        ? new Expression.Constant(relocation.value().applyAsLong(constant.value()))
        : new Expression.Part(relocation, whole);
  }

  /** An entry of a pool is data, so its value cannot name another entry. */
  private @Nullable Expression literalValue() {
    allowsLiterals = false;
    Expression value = binary(0);
    allowsLiterals = true;
    return value;
  }

  private Expression pooled(Relocation entry, Expression value, int start) {
    LiteralPools.Literal literal =
        new LiteralPools.Literal(value, entry.pooledBytes(), start, cursor.at);
    Symbol label = unit.pools.offer(literal, cursor.slice(start, cursor.at));
    return new Expression.Reference(label, start, cursor.at);
  }

  private @Nullable Expression term() {
    int start = cursor.skip();
    if (++terms > MOST_TERMS) {
      throw new SourceError(start, start, "the expression has more than " + MOST_TERMS + " terms");
    }
    for (Relocation each : unit.vocabulary.relocations) {
      boolean isLiteral = each.pooledBytes() > 0;
      if (!each.prefix().isEmpty()
          && (allowsLiterals || !isLiteral)
          && cursor.acceptHere(each.prefix())) {
        Expression whole = isLiteral ? literalValue() : binary(0);
        if (whole != null && cursor.accept(each.suffix())) {
          return isLiteral ? pooled(each, whole, start) : part(each, whole);
        }
        cursor.at = start;
      }
    }
    Expression found = plainTerm(start);
    cursor.at = found == null ? start : cursor.at;
    return found;
  }

  private @Nullable Expression plainTerm(int start) {
    char first = cursor.peek();
    if (cursor.acceptHere("(")) {
      Expression inner = whole();
      return cursor.accept(")") ? inner : null;
    }
    if ("+-~!".indexOf(first) >= 0) {
      cursor.at++;
      Expression operand = term();
      return operand == null ? null : unary(first, operand, start);
    }
    if (cursor.acceptHere("'")) {
      char character = cursor.character();
      return cursor.acceptHere("'") ? new Expression.Constant(character) : null;
    }
    Dialect.NumberMarks marks = unit.table.dialect.numberMarks();
    Expression marked = marked(marks.hexPrefix(), "", 16);
    marked = marked != null ? marked : marked(marks.binaryPrefix(), "", 2);
    marked = marked != null || !Cursor.isDigit(first) ? marked : marked("", marks.hexSuffix(), 16);
    if (marked != null) {
      return marked;
    }
    if (Cursor.isDigit(first)) {
      return number(start);
    }
    String name = cursor.name();
    if (name.isEmpty()) {
      return null;
    }
    Symbol symbol = name.equals(".") ? unit.here() : unit.symbol(name);
    return symbol.definition instanceof Expression.Constant constant
            && !(symbol.isWeak && unit.output == Output.OBJECT)
        ? constant
        : new Expression.Reference(symbol, start, cursor.at);
  }

  /** A number between the dialect's own marks, or null. */
  private @Nullable Expression marked(String prefix, String suffix, int radix) {
    int start = cursor.at;
    if ((prefix.isEmpty() && suffix.isEmpty()) || !cursor.acceptHere(prefix)) {
      return null;
    }
    int first = cursor.at;
    while (Character.digit(cursor.charAt(cursor.at), radix) >= 0) {
      cursor.at++;
    }
    String digits = cursor.slice(first, cursor.at);
    if (digits.isEmpty()
        || !cursor.acceptHere(suffix)
        || Dialect.isWordPart(cursor.charAt(cursor.at))) {
      cursor.at = start;
      return null;
    }
    return parsed(digits, radix, start);
  }

  private Expression parsed(String digits, int radix, int start) {
    try {
      return new Expression.Constant(Long.parseUnsignedLong(digits, radix));
    } catch (NumberFormatException malformed) {
      String word = cursor.slice(start, cursor.at).toLowerCase(Locale.ROOT);
      throw new SourceError(start, cursor.at, "'" + word + "' is not a number of at most 64 bits");
    }
  }

  private static Expression unary(char operator, Expression operand, int at) {
    Expression zero = new Expression.Constant(0);
    return switch (operator) {
      case '-' -> fold("-", zero, operand, at);
      case '~' -> fold("^", new Expression.Constant(-1), operand, at);
      case '!' -> fold("-", zero, fold("==", zero, operand, at), at);
      default -> operand;
    };
  }

  private Expression number(int start) {
    while (Dialect.isWordPart(cursor.charAt(cursor.at))) {
      cursor.at++;
    }
    String word = cursor.slice(start, cursor.at).toLowerCase(Locale.ROOT);
    String stem = word.substring(0, word.length() - 1);
    if ((word.endsWith("f") || word.endsWith("b")) && stem.chars().allMatch(it -> it <= '9')) {
      return new Expression.Reference(unit.numbered(stem, word.endsWith("f")), start, cursor.at);
    }
    int radix =
        word.startsWith("0x") ? 16 : word.startsWith("0b") ? 2 : word.startsWith("0") ? 8 : 10;
    return parsed(word.substring(radix == 16 || radix == 2 ? 2 : 0), radix, start);
  }
}
