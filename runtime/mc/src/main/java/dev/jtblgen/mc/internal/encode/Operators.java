package dev.jtblgen.mc.internal.encode;

import java.util.List;

/** The binary operators of GNU's assembler. */
public final class Operators {
  /** Longer operators come before their prefixes, so that {@code <} cannot hide {@code <<}. */
  public static final List<String> ALL =
      List.of(
          "||", "&&", "==", "!=", "<>", "<<", ">>", "<=", ">=", "<", ">", "+", "-", "|", "&", "^",
          "*", "/", "%");

  private Operators() {}

  public static boolean divides(String operator) {
    return operator.equals("/") || operator.equals("%");
  }

  public static boolean compares(String operator) {
    return switch (operator) {
      case "==", "!=", "<>", "<", "<=", ">", ">=" -> true;
      default -> false;
    };
  }

  /** The result in 64 bits. A divisor must not be zero. */
  public static long apply(String operator, long first, long second) {
    boolean shiftsAllOut = second < 0 || second >= Long.SIZE;
    return switch (operator) {
      case "+" -> first + second;
      case "-" -> first - second;
      case "*" -> first * second;
      case "/" -> first / second;
      case "%" -> first % second;
      case "<<" -> shiftsAllOut ? 0 : first << second;
      case ">>" -> shiftsAllOut ? 0 : first >>> second;
      case "&" -> first & second;
      case "|" -> first | second;
      case "^" -> first ^ second;
      case "&&" -> first != 0 && second != 0 ? 1 : 0;
      case "||" -> first != 0 || second != 0 ? 1 : 0;
      // As in GNU's assembler, a comparison that holds is all ones.
      case "==" -> first == second ? -1 : 0;
      case "!=", "<>" -> first != second ? -1 : 0;
      case "<=" -> first <= second ? -1 : 0;
      case ">=" -> first >= second ? -1 : 0;
      case "<" -> first < second ? -1 : 0;
      case ">" -> first > second ? -1 : 0;
      default -> throw new IllegalArgumentException(operator);
    };
  }
}
