package dev.jtblgen.model.internal.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a formula, with the operators and the precedence of C. */
public final class FormulaParser {
  private static final int MOST_OPERATIONS = 250;
  private static final Pattern TOKEN = Pattern.compile("\\w+|>>>|<<|>>|[<>=!]=|&&|\\|\\||\\S");

  /** From the loosest. */
  private static final List<List<String>> OPERATORS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!="),
          List.of("<", "<=", ">", ">="),
          List.of("<<", ">>", ">>>"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  private final List<String> tokens = new ArrayList<>();
  private final List<String> variables;
  private final int typeWidth;
  private final Function<String, RuntimeException> error;
  private int at;

  private FormulaParser(
      String text,
      List<String> variables,
      int typeWidth,
      Function<String, RuntimeException> error) {
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      tokens.add(token.group());
    }
    this.variables = variables;
    this.typeWidth = typeWidth;
    this.error = error;
  }

  /**
   * Reads all of {@code text}.
   *
   * @param variables those that the formula may name
   * @param typeWidth the bits that a rotation turns, unless it says otherwise
   * @param error makes what is thrown from a complaint, such as "has no ')'"
   */
  public static Formula parse(
      String text,
      List<String> variables,
      int typeWidth,
      Function<String, RuntimeException> error) {
    FormulaParser parser = new FormulaParser(text, variables, typeWidth, error);
    // This bounds the depth of the tree, which is walked by recursion.
    if (parser.tokens.stream().filter(it -> !it.matches("\\w+|,")).count() > MOST_OPERATIONS) {
      throw error.apply("has more than " + MOST_OPERATIONS + " operators and brackets");
    }
    Formula whole = parser.choice();
    if (parser.at < parser.tokens.size()) {
      throw parser.expected("an operator");
    }
    return whole;
  }

  private Formula choice() {
    Formula condition = binary(0);
    if (!accept("?")) {
      return condition;
    }
    Formula ifTrue = choice();
    require(":");
    return new Formula.Choice(condition, ifTrue, choice());
  }

  private Formula binary(int level) {
    if (level == OPERATORS.size()) {
      return term();
    }
    Formula left = binary(level + 1);
    while (OPERATORS.get(level).contains(peek())) {
      String operator = tokens.get(at++);
      Formula right = binary(level + 1);
      if ("/%".contains(operator) && !(right instanceof Formula.Literal it && it.number() != 0)) {
        throw error.apply("may divide only by a number other than 0");
      }
      left = new Formula.Binary(operator, left, right);
    }
    return left;
  }

  private Formula term() {
    if (accept("-") || accept("~") || accept("!")) {
      return new Formula.Unary(tokens.get(at - 1).charAt(0), term());
    }
    Formula whole = atom();
    if (!accept("{")) {
      return whole;
    }
    long high = number();
    long low = accept("-") ? number() : high;
    require("}");
    if (low < 0 || high < low || high >= Long.SIZE) {
      throw error.apply("has a slice that is not {high-low}, from 63 down to 0");
    }
    return call("field", whole, new Formula.Literal(low), new Formula.Literal(high - low + 1));
  }

  private Formula atom() {
    String word = peek();
    if (accept("(")) {
      Formula inner = choice();
      require(")");
      return inner;
    }
    if (!word.matches("[A-Za-z_]\\w*")) {
      return new Formula.Literal(number());
    }
    at++;
    if (accept("(")) {
      List<Formula> arguments = new ArrayList<>();
      do {
        arguments.add(choice());
      } while (accept(","));
      require(")");
      return function(word, arguments);
    }
    if (!variables.contains(word)) {
      throw error.apply(
          "names '" + word + "', but may name only " + String.join(" and ", variables));
    }
    return new Formula.Variable(word.equals(Formula.FIELD));
  }

  private Formula function(String name, List<Formula> arguments) {
    int count = arguments.size();
    Formula first = arguments.get(0);
    Formula last = arguments.get(count - 1);
    return switch (name.equals("pick") && count > 1 ? name : name + "/" + count) {
      case "abs/1" -> new Formula.Call("Math.abs", List.of(first));
      case "popcount/1" -> call("countOnes", first);
      case "ctz/1" -> call("countTrailingZeros", first);
      case "sext/2" -> call("signExtend", first, width(name, last));
      case "reverse/2" -> call("reverse", first, width(name, last));
      case "rotr/2", "rotr/3", "rotl/2", "rotl/3" ->
          call(
              "rotateRight",
              first,
              name.equals("rotr") ? arguments.get(1) : new Formula.Unary('-', arguments.get(1)),
              count == 2 ? new Formula.Literal(typeWidth) : width(name, last));
      case "pick" -> new Formula.Call("Numbers.pick", List.copyOf(arguments));
      default ->
          throw error.apply(
              "calls '%s' with %s, but the functions are abs(x), ctz(x), pick(index, a, b, ...),"
                      .formatted(name, count + (count == 1 ? " argument" : " arguments"))
                  + " popcount(x), reverse(x, bits), rotl(x, by), rotr(x, by) and sext(x, bits)");
    };
  }

  private static Formula call(String method, Formula... arguments) {
    return new Formula.Call("Numbers." + method, List.of(arguments));
  }

  private Formula width(String function, Formula argument) {
    if (argument instanceof Formula.Literal it && it.number() >= 1 && it.number() <= Long.SIZE) {
      return argument;
    }
    throw error.apply("must give '" + function + "' its count of bits as a number from 1 to 64");
  }

  private long number() {
    String word = peek();
    int radix = word.startsWith("0x") ? 16 : word.startsWith("0b") ? 2 : 10;
    try {
      long number = Long.parseUnsignedLong(word.substring(radix == 10 ? 0 : 2), radix);
      at++;
      return number;
    } catch (NumberFormatException malformed) {
      throw expected("a number");
    }
  }

  private String peek() {
    return at < tokens.size() ? tokens.get(at) : "";
  }

  private boolean accept(String token) {
    boolean isNext = peek().equals(token);
    at += isNext ? 1 : 0;
    return isNext;
  }

  private void require(String token) {
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  private RuntimeException expected(String what) {
    return error.apply(
        "needs " + what + (at < tokens.size() ? " in place of '" + peek() + "'" : " at its end"));
  }
}
