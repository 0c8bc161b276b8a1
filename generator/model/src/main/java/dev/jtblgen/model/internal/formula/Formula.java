package dev.jtblgen.model.internal.formula;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;

/** An expression over the variables {@code Field} and {@code Imm}, in numbers of 64 bits. */
public sealed interface Formula {
  String FIELD = "Field";
  String VALUE = "Imm";

  long evaluate(long field, long value);

  /** Java that computes the same: a {@code boolean} if {@link #isTruth}, or else a {@code long}. */
  String java();

  default boolean isTruth() {
    return false;
  }

  /** Java of type {@code long}. The functions are those of the runtime's {@code Numbers}. */
  default String asNumber() {
    return isTruth() ? java() + " ? 1L : 0L" : java();
  }

  /** Java of type {@code boolean}. */
  default String asTruth() {
    return isTruth() ? java() : operand(this) + " != 0";
  }

  private static String operand(Formula inner) {
    boolean isAtom = !(inner instanceof Binary || inner instanceof Choice || inner.isTruth());
    return isAtom ? inner.asNumber() : "(" + inner.asNumber() + ")";
  }

  /** Where Java widens a literal by itself, the literal needs no suffix. */
  private static String widened(Formula inner, String java) {
    return inner instanceof Literal it && it.number() == (int) it.number() && it.number() >= 0
        ? java.substring(0, java.length() - 1)
        : java;
  }

  record Literal(long number) implements Formula {
    @Override
    public long evaluate(long field, long value) {
      return number;
    }

    @Override
    public String java() {
      return (number >= 0 && number < 0xFF ? "" + number : "0x" + Long.toHexString(number)) + "L";
    }
  }

  record Variable(boolean isField) implements Formula {
    @Override
    public long evaluate(long field, long value) {
      return isField ? field : value;
    }

    @Override
    public String java() {
      return isField ? FIELD : VALUE;
    }
  }

  record Unary(char operator, Formula inner) implements Formula {
    @Override
    public long evaluate(long field, long value) {
      long number = inner.evaluate(field, value);
      return operator == '-' ? -number : operator == '~' ? ~number : number == 0 ? 1 : 0;
    }

    @Override
    public boolean isTruth() {
      return operator == '!';
    }

    @Override
    public String java() {
      if (isTruth()) {
        return "!(" + inner.asTruth() + ")";
      }
      return operator + (inner instanceof Unary ? "(" + inner.asNumber() + ")" : operand(inner));
    }
  }

  /** The right operand of a division is a literal other than 0. */
  record Binary(String operator, Formula left, Formula right) implements Formula {
    private static final Set<String> TRUTHS = Set.of("||", "&&", "==", "!=", "<", "<=", ">", ">=");

    @Override
    public long evaluate(long field, long value) {
      long first = left.evaluate(field, value);
      long second = right.evaluate(field, value);
      return switch (operator) {
        case "+" -> first + second;
        case "-" -> first - second;
        case "*" -> first * second;
        case "/" -> first / second;
        case "%" -> first % second;
        case "<<" -> first << second;
        case ">>" -> first >> second;
        case ">>>" -> first >>> second;
        case "&" -> first & second;
        case "|" -> first | second;
        case "^" -> first ^ second;
        default -> holds(first, second) ? 1 : 0;
      };
    }

    private boolean holds(long first, long second) {
      return switch (operator) {
        case "||" -> first != 0 || second != 0;
        case "&&" -> first != 0 && second != 0;
        case "==" -> first == second;
        case "!=" -> first != second;
        case "<" -> first < second;
        case "<=" -> first <= second;
        case ">" -> first > second;
        default -> first >= second;
      };
    }

    @Override
    public boolean isTruth() {
      return TRUTHS.contains(operator);
    }

    @Override
    public String java() {
      return operator.equals("||") || operator.equals("&&")
          ? "(" + left.asTruth() + ") " + operator + " (" + right.asTruth() + ")"
          : operand(left) + " " + operator + " " + widened(right, operand(right));
    }
  }

  record Choice(Formula condition, Formula ifTrue, Formula ifFalse) implements Formula {
    @Override
    public long evaluate(long field, long value) {
      return (condition.evaluate(field, value) != 0 ? ifTrue : ifFalse).evaluate(field, value);
    }

    @Override
    public String java() {
      return condition.asTruth() + " ? " + operand(ifTrue) + " : " + operand(ifFalse);
    }
  }

  /** A function by its name in Java. Each count of bits among its arguments is a literal. */
  record Call(String method, List<Formula> arguments) implements Formula {
    @Override
    public long evaluate(long field, long value) {
      long first = arguments.get(0).evaluate(field, value);
      long second = arguments.size() > 1 ? arguments.get(1).evaluate(field, value) : 0;
      return switch (method) {
        case "Math.abs" -> Math.abs(first);
        case "Numbers.countOnes" -> Long.bitCount(first);
        case "Numbers.countTrailingZeros" -> Long.numberOfTrailingZeros(first);
        case "Numbers.signExtend" -> first << -second >> -second;
        case "Numbers.reverse" -> Long.reverse(first) >>> -second;
        case "Numbers.field" -> first >>> second & -1L >>> -arguments.get(2).evaluate(field, value);
        case "Numbers.rotateRight" ->
            rotated(first, second, arguments.get(2).evaluate(field, value));
        default ->
            first >= 0 && first < arguments.size() - 1
                ? arguments.get((int) first + 1).evaluate(field, value)
                : 0;
      };
    }

    private static long rotated(long number, long amount, long width) {
      long mask = -1L >>> -width;
      long by = Math.floorMod(amount, width);
      return ((number & mask) >>> by | number << (width - by)) & mask;
    }

    @Override
    public String java() {
      return arguments.stream()
          .map(each -> method.equals("Math.abs") ? each.asNumber() : widened(each, each.asNumber()))
          .collect(joining(", ", method + "(", ")"));
    }
  }
}
