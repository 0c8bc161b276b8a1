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
          Set.of("|"),
          Set.of("^"),
          Set.of("&"),
          Set.of("<<", ">>"),
          Set.of("+", "-"),
          Set.of("*", "/", "%"));

  private static final int MAX_DEPTH = 100;
  private static final Pattern NUMBER =
      Pattern.compile(
          "(0|[1-9]\\d*)U?|0[xX](\\p{XDigit}+)U?|0([0-7]+)U?|0[bB]([01]+)U?|0[fF](\\p{XDigit}{8})"
              + "|0[dD](\\p{XDigit}{16})|(\\d+(?:\\.\\d*|(?=[eE]))(?:[eE][-+]?\\d+)?)");

  private final Lexer lexer;
  private int depth;

  OperandParser(Lexer lexer) {
    this.lexer = lexer;
  }

  /** Reads an operand; in a call, parentheses hold a list and not an expression. */
  Operand operand(boolean inCall) {
    Token first = lexer.peek();
    if (lexer.accept("[")) {
      Operand base = simple();
      lexer.expect("]");
      return base instanceof Operand.Name name
          ? new Operand.Address(
              first,
              new Operand.Name(name.token(), name.component(), name.negated(), 0),
              name.offset())
          : new Operand.Address(first, base, 0);
    }
    if (lexer.accept("{") || (inCall && lexer.accept("("))) {
      String close = first.is("{") ? "}" : ")";
      List<Operand> items = lexer.at(close) ? List.of() : lexer.commaSeparated(this::simple);
      lexer.expect(close);
      return new Operand.Group(first, first.text().charAt(0), items);
    }
    Operand operand = simple();
    return lexer.accept("|") ? new Operand.Group(first, '|', List.of(operand, simple())) : operand;
  }

  /** Reads a name or a constant. */
  Operand simple() {
    boolean negated = lexer.accept("!");
    if (!negated && (!lexer.at(Token.Kind.NAME) || lexer.at("WARP_SZ"))) {
      return expression(0);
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
    Token token = lexer.peek();
    long value = integer(unary());
    if (value < least || value > greatest) {
      throw token.error("expected a number from " + least + " to " + greatest);
    }
    return (int) value;
  }

  private Operand.Literal expression(int level) {
    if (level == PRECEDENCE.size()) {
      return unary();
    }
    Operand.Literal left = expression(level + 1);
    while (PRECEDENCE.get(level).contains(lexer.peek().text())) {
      Token operator = lexer.next();
      long value = apply(operator, integer(left), integer(expression(level + 1)));
      left = new Operand.Literal(left.token(), Type.S64, value);
    }
    return left;
  }

  private static long apply(Token operator, long a, long b) {
    boolean signMatters = operator.is("/") || operator.is("%") || operator.is(">>");
    if (signMatters && (a < 0 || b < 0 || (b == 0 && !operator.is(">>")))) {
      throw operator.error("jsim folds '" + operator.text() + "' only on positive constants");
    }
    return switch (operator.text()) {
      case "|" -> a | b;
      case "^" -> a ^ b;
      case "&" -> a & b;
      case "<<" -> a << b;
      case ">>" -> a >> b;
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      default -> a % b;
    };
  }

  private Operand.Literal unary() {
    Token token = lexer.peek();
    if (lexer.at(Token.Kind.NUMBER)) {
      return number(lexer.next());
    }
    if (lexer.accept("WARP_SZ")) {
      return new Operand.Literal(token, Type.S64, Block.WARP_SIZE);
    }
    if (!lexer.at("(") && !lexer.at("-") && !lexer.at("+") && !lexer.at("~")) {
      throw token.unexpected("an operand");
    }
    if (++depth > MAX_DEPTH) {
      throw token.error("this expression is nested too deeply");
    }
    lexer.next();
    Operand.Literal inner = token.is("(") ? expression(0) : unary();
    depth--;
    long bits = inner.bits();
    if (token.is("(")) {
      lexer.expect(")");
    } else if (token.is("~")) {
      bits = ~integer(inner);
    } else if (token.is("-")) {
      bits = inner.type().isFloat() ? bits ^ inner.type().format().signBit() : -bits;
    }
    return new Operand.Literal(token, inner.type(), bits);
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
        Type type = form == 4 ? Type.F32 : form == 5 ? Type.F64 : Type.S64;
        try {
          return new Operand.Literal(token, type, Long.parseUnsignedLong(digits, radixes[form]));
        } catch (NumberFormatException tooLarge) {
          throw token.error("this number does not fit in 64 bits");
        }
      }
    }
    double value = Double.parseDouble(token.text());
    return new Operand.Literal(token, Type.F64, Double.doubleToRawLongBits(value));
  }
}
