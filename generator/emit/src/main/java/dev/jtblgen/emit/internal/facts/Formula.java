package dev.jtblgen.emit.internal.facts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the plain Java expressions that descriptions test subtargets with. Nothing is compiled
 * or run, so a description that is under review cannot act. Whatever is not understood is unknown,
 * which is null here.
 */
final class Formula {
  /** A constant of one of the subtarget's enums. */
  record Constant(String name, int rank) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** What the names in an expression mean. */
  interface Scope {
    /** A dotted name, such as {@code Version.V2}. */
    @Nullable Object name(String name);

    /** A call of a method of {@code subtarget}. */
    @Nullable Object call(String method, List<Object> arguments);
  }

  private static final class NotUnderstood extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotUnderstood() {
      super(null, null, false, false);
    }
  }

  private static final Pattern TOKEN =
      Pattern.compile("\"[^\"\\\\]*+\"|\\w++|&&|\\|\\||[=!<>]=|>>>?|<<|\\+\\+|--|->|\\S");

  /** The loosest first. */
  private static final List<List<String>> LEVELS =
      Stream.of("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %")
          .map(level -> List.of(level.split(" ")))
          .toList();

  private final List<String> tokens;
  private final Scope scope;
  private int next;

  private Formula(String text, Scope scope) {
    this.tokens = TOKEN.matcher(text).results().map(java.util.regex.MatchResult::group).toList();
    this.scope = scope;
  }

  /** A Boolean, Long, String or {@link Constant}; null if it is not known. */
  static @Nullable Object evaluate(String text, Scope scope) {
    Formula formula = new Formula(text, scope);
    try {
      Object value = formula.conditional();
      return formula.next == formula.tokens.size() ? value : null;
    } catch (NotUnderstood otherJava) {
      return null;
    }
  }

  private @Nullable Object conditional() {
    Object test = binary(0);
    if (!accept("?")) {
      return test;
    }
    Object first = conditional();
    expect(":");
    Object second = conditional();
    return test instanceof Boolean holds ? (holds ? first : second) : null;
  }

  private @Nullable Object binary(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    Object left = binary(level + 1);
    while (LEVELS.get(level).contains(peek(0))) {
      left = apply(take(), left, binary(level + 1));
    }
    return left;
  }

  private static @Nullable Object apply(
      String operator, @Nullable Object left, @Nullable Object right) {
    if (left instanceof Long first && right instanceof Long second) {
      return arithmetic(operator, first, second);
    }
    // Java compares strings by identity.
    boolean isComparable =
        left != null
            && right != null
            && left.getClass() == right.getClass()
            && !(left instanceof String);
    return switch (operator) {
      case "&&" -> Tristate.of(left).and(Tristate.of(right)).toBoolean();
      case "||" -> Tristate.of(left).or(Tristate.of(right)).toBoolean();
      case "==" -> isComparable ? (Object) Objects.equals(left, right) : null;
      case "!=", "^" -> isComparable ? (Object) !Objects.equals(left, right) : null;
      case "+" ->
          left instanceof String first && right instanceof String second ? first + second : null;
      default -> null;
    };
  }

  private static @Nullable Object arithmetic(String operator, long left, long right) {
    return switch (operator) {
      case "==" -> left == right;
      case "!=" -> left != right;
      case "<" -> left < right;
      case "<=" -> left <= right;
      case ">" -> left > right;
      case ">=" -> left >= right;
      case "&" -> left & right;
      case "|" -> left | right;
      case "^" -> left ^ right;
      default -> isInt(left) && isInt(right) ? narrow(operator, left, right) : null;
    };
  }

  /** Only results on which int and long agree are known, since types are not tracked. */
  private static @Nullable Long narrow(String operator, long left, long right) {
    if ((right == 0 && "/%".contains(operator)) || (operator.length() == 2 && right >>> 5 != 0)) {
      return null;
    }
    long result =
        switch (operator) {
          case "+" -> left + right;
          case "-" -> left - right;
          case "*" -> left * right;
          case "/" -> left / right;
          case "%" -> left % right;
          case "<<" -> left << right;
          case ">>" -> left >> right;
          default -> throw new NotUnderstood();
        };
    return isInt(result) ? result : null;
  }

  private static boolean isInt(long number) {
    return number == (int) number;
  }

  private @Nullable Object unary() {
    if (accept("!")) {
      return Tristate.of(unary()).not().toBoolean();
    } else if (accept("-")) {
      return apply("-", 0L, unary());
    }
    Object value = primary();
    while (accept(".")) {
      value = method(value, take(), arguments());
    }
    return value;
  }

  private static @Nullable Object method(
      @Nullable Object receiver, String name, @Nullable List<Object> arguments) {
    if (receiver == null || arguments == null || arguments.size() != 1) {
      return null;
    }
    Object argument = arguments.get(0);
    if (receiver instanceof Constant own
        && argument instanceof Constant other
        && name.equals("isAtLeast")) {
      return own.rank() >= other.rank();
    } else if (receiver instanceof String own
        && argument instanceof String other
        && name.equals("startsWith")) {
      return own.startsWith(other);
    }
    return name.equals("equals") ? (Object) receiver.equals(argument) : null;
  }

  private @Nullable Object primary() {
    String token = take();
    if (token.equals("(")) {
      Object value = conditional();
      expect(")");
      return value;
    } else if (token.equals("switch")) {
      return choice();
    } else if (token.equals("true") || token.equals("false")) {
      return Boolean.valueOf(token);
    } else if (token.length() > 1 && token.startsWith("\"")) {
      return token.substring(1, token.length() - 1);
    } else if (token.matches(
        "(0|[1-9][0-9_]{0,17}|0[xX]\\p{XDigit}{1,7})[lL]?|0[xX]\\p{XDigit}{1,15}[lL]")) {
      return Long.decode(token.replaceAll("[_lL]", ""));
    } else if (!Character.isJavaIdentifierStart(token.charAt(0))) {
      throw new NotUnderstood();
    } else if ((token.equals("subtarget") || token.equals("Math")) && accept(".")) {
      return call(token, take(), arguments());
    }
    StringBuilder name = new StringBuilder(token);
    while (peek(0).equals(".") && !peek(2).equals("(")) {
      name.append(take()).append(take());
    }
    return scope.name(name.toString());
  }

  /** A switch expression over an enum, with one constant and one expression in each case. */
  private @Nullable Object choice() {
    expect("(");
    Object subject = conditional();
    expect(")");
    expect("{");
    Map<String, @Nullable Object> cases = new HashMap<>();
    while (!accept("}")) {
      accept("case");
      String label = take();
      expect("->");
      cases.put(label, conditional());
      expect(";");
    }
    return subject instanceof Constant constant
        ? cases.getOrDefault(constant.name(), cases.get("default"))
        : null;
  }

  private @Nullable Object call(String receiver, String method, @Nullable List<Object> arguments) {
    if (arguments == null) {
      return null;
    } else if (receiver.equals("subtarget")) {
      return scope.call(method, arguments);
    } else if (arguments.size() == 2
        && arguments.get(0) instanceof Long first
        && arguments.get(1) instanceof Long second) {
      return switch (method) {
        case "min" -> Math.min(first, second);
        case "max" -> Math.max(first, second);
        default -> null;
      };
    }
    return null;
  }

  /** Null if any is unknown. */
  private @Nullable List<Object> arguments() {
    expect("(");
    List<Object> all = new ArrayList<>();
    boolean areKnown = true;
    while (!accept(")")) {
      Object value = conditional();
      if (value == null) {
        areKnown = false;
      } else {
        all.add(value);
      }
      if (!peek(0).equals(")")) {
        expect(",");
      }
    }
    return areKnown ? all : null;
  }

  private String peek(int ahead) {
    return next + ahead < tokens.size() ? tokens.get(next + ahead) : "";
  }

  private String take() {
    if (next == tokens.size()) {
      throw new NotUnderstood();
    }
    return tokens.get(next++);
  }

  private boolean accept(String token) {
    boolean isNext = peek(0).equals(token);
    next += isNext ? 1 : 0;
    return isNext;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw new NotUnderstood();
    }
  }
}
