package dev.jtblgen.sim.internal.ptx;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads operands and constant expressions. */
final class OperandParser {
  /** Binary operators, from the loosest to the tightest. */
  private static final List<Set<String>> PRECEDENCE =
      List.of(
          Set.of("||"),
          Set.of("&&"),
          Set.of("|"),
          Set.of("^"),
          Set.of("&"),
          Set.of("==", "!="),
          Set.of("<", ">", "<=", ">="),
          Set.of("<<", ">>"),
          Set.of("+", "-"),
          Set.of("*", "/", "%"));

  private static final int MAX_DEPTH = 100;
  private static final Pattern NUMBER =
      Pattern.compile(
          "(0|[1-9]\\d*)U?|0[xX](\\p{XDigit}+)U?|0([0-7]+)U?|0[bB]([01]+)U?|0[fF](\\p{XDigit}{8})"
              + "|0[dD](\\p{XDigit}{16})|((?:\\.\\d+|\\d+\\.\\d*|\\d+(?=[eE]))(?:[eE][-+]?\\d+)?)");

  private final Lexer lexer;
  private int depth;

  OperandParser(Lexer lexer) {
    this.lexer = lexer;
  }

  /** Reads an operand; in a call, parentheses hold a list and not an expression. */
  Operand operand(boolean inCall) {
    Token first = lexer.peek();
    if (lexer.accept("[")) {
      List<Operand> items = lexer.commaSeparated(this::vectorOrSimple);
      lexer.expect("]");
      lexer.accept(".unified");
      if (items.size() > 1 || items.get(0) instanceof Operand.Group) {
        return new Operand.Group(first, '[', items);
      }
      return items.get(0) instanceof Operand.Name name
          ? new Operand.Address(
              first,
              new Operand.Name(name.token(), name.component(), name.negated(), 0),
              name.offset())
          : new Operand.Address(first, items.get(0), 0);
    }
    if (inCall && lexer.accept("(")) {
      return group(first, ")");
    }
    if (lexer.at("-") && lexer.nameFollows()) {
      return new Operand.Group(lexer.next(), '-', List.of(simple()));
    }
    Operand operand = vectorOrSimple();
    if (operand instanceof Operand.Name && lexer.accept("[")) {
      Operand index = simple();
      lexer.expect("]");
      return new Operand.Element(first, operand, index);
    }
    return lexer.accept("|") ? new Operand.Group(first, '|', List.of(operand, simple())) : operand;
  }

  private Operand vectorOrSimple() {
    return lexer.at("{") ? group(lexer.next(), "}") : simple();
  }

  private Operand group(Token open, String close) {
    List<Operand> items = lexer.at(close) ? List.of() : lexer.commaSeparated(this::simple);
    lexer.expect(close);
    return new Operand.Group(open, open.text().charAt(0), items);
  }

  /** Reads a name or a constant. */
  Operand simple() {
    boolean negated = lexer.at("!") && lexer.nameFollows() && lexer.accept("!");
    if (!negated && (!lexer.at(Token.Kind.NAME) || lexer.at("WARP_SZ"))) {
      return conditional();
    }
    Token name = lexer.expect(Token.Kind.NAME);
    String component = lexer.at(Token.Kind.DIRECTIVE) ? lexer.next().text() : "";
    return new Operand.Name(name, component, negated, offset());
  }

  /** Reads what is added to an address, if anything. */
  long offset() {
    return lexer.at("+") || lexer.at("-") ? integer(expression(0)) : 0;
  }

  /** Reads a plain number in a range. */
  int count(int least, int greatest) {
    return (int) number(least, greatest);
  }

  long number(long least, long greatest) {
    Token token = lexer.peek();
    long value = integer(unary());
    if (value < least || value > greatest) {
      throw token.error("expected a number from " + least + " to " + greatest);
    }
    return value;
  }

  private Operand.Literal conditional() {
    Operand.Literal condition = expression(0);
    if (!lexer.at("?")) {
      return condition;
    }
    enter(lexer.next());
    Operand.Literal first = conditional();
    lexer.expect(":");
    Operand.Literal second = conditional();
    depth--;
    return integer(condition) != 0 ? first : second;
  }

  private void enter(Token token) {
    if (++depth > MAX_DEPTH) {
      throw token.error("this expression is nested too deeply");
    }
  }

  private Operand.Literal expression(int level) {
    if (level == PRECEDENCE.size()) {
      return unary();
    }
    Operand.Literal left = expression(level + 1);
    while (PRECEDENCE.get(level).contains(lexer.peek().text())) {
      Token operator = lexer.next();
      left = Constants.fold(operator, left, expression(level + 1));
    }
    return left;
  }

  private Operand.Literal unary() {
    Token token = lexer.peek();
    // A number such as .5 looks like a modifier such as .2d.
    if (lexer.at(Token.Kind.NUMBER)
        || (lexer.at(Token.Kind.DIRECTIVE) && Character.isDigit(token.text().charAt(1)))) {
      return number(lexer.next());
    }
    if (lexer.accept("WARP_SZ")) {
      return new Operand.Literal(token, Type.S64, Block.WARP_SIZE);
    }
    if (!lexer.at("(") && !lexer.at("-") && !lexer.at("+") && !lexer.at("~") && !lexer.at("!")) {
      throw token.unexpected("an operand");
    }
    enter(lexer.next());
    Operand.Literal result;
    if (!token.is("(")) {
      result = Constants.fold(token, unary());
    } else if (lexer.at(".s64") || lexer.at(".u64")) {
      Type type = lexer.next().is(".s64") ? Type.S64 : Type.U64;
      lexer.expect(")");
      result = new Operand.Literal(token, type, integer(unary()));
    } else {
      Operand.Literal inner = conditional();
      lexer.expect(")");
      result = new Operand.Literal(token, inner.type(), inner.bits());
    }
    depth--;
    return result;
  }

  private static long integer(Operand.Literal literal) {
    return literal.as(Type.S64);
  }

  private static Operand.Literal number(Token token) {
    Matcher matcher = NUMBER.matcher(token.text());
    if (!matcher.matches()) {
      throw token.error("'" + token.text() + "' is not a number");
    }
    int[] radixes = {10, 16, 8, 2, 16, 16};
    for (int form = 0; form < radixes.length; form++) {
      String digits = matcher.group(form + 1);
      if (digits != null) {
        try {
          long bits = Long.parseUnsignedLong(digits, radixes[form]);
          Type integer = bits < 0 || token.text().endsWith("U") ? Type.U64 : Type.S64;
          return new Operand.Literal(
              token, form == 4 ? Type.F32 : form == 5 ? Type.F64 : integer, bits);
        } catch (NumberFormatException tooLarge) {
          throw token.error("this number does not fit in 64 bits");
        }
      }
    }
    double value = Double.parseDouble(token.text());
    return new Operand.Literal(token, Type.F64, Double.doubleToRawLongBits(value));
  }
}
