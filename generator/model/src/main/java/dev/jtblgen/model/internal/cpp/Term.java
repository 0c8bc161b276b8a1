package dev.jtblgen.model.internal.cpp;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A Java expression that means what some C++ does. Whatever the two languages might compute
 * differently is refused.
 *
 * @param precedence that of its outermost operator; the two languages agree on these
 */
record Term(String text, int precedence, Type type) {
  static final int ATOM = 12;
  static final int UNARY = 11;
  static final Term TRUE = new Term("true", ATOM, Type.TRUTH);
  static final Term FALSE = new Term("false", ATOM, Type.TRUTH);

  /** From the loosest; the precedence of each is its index plus one. */
  static final List<List<String>> OPERATORS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!="),
          List.of("<", "<=", ">", ">="),
          List.of("<<", ">>"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  enum Type {
    TRUTH,
    SIGNED,
    /** A literal that is not negative, and that every type reads alike. */
    NATURAL,
    /** A number of 32 unsigned bits, whose arithmetic would wrap. */
    UNSIGNED_32,
    UNSIGNED_64
  }

  static Term call(Type type, String method, Term... arguments) {
    String list = Arrays.stream(arguments).map(Term::text).collect(joining(", "));
    return new Term(method + "(" + list + ")", ATOM, type);
  }

  static Term literal(long value) {
    String digits = value >= 0 && value < 0xFFFF ? "" + value : "0x" + Long.toHexString(value);
    if (value < 0 || value > Integer.MAX_VALUE) {
      // C++ may take such a literal as unsigned.
      return new Term(digits + "L", ATOM, value >>> 32 == 0 ? Type.UNSIGNED_32 : Type.UNSIGNED_64);
    }
    return new Term(digits, ATOM, Type.NATURAL);
  }

  Term as(Type other) {
    return new Term(text, precedence, other);
  }

  Term truth() {
    return type == Type.TRUTH ? this : join(this, "!=", literal(0), Type.TRUTH);
  }

  Term number() {
    if (type == Type.TRUTH) {
      throw new Untranslatable();
    }
    return this;
  }

  Term not() {
    if (equals(TRUE) || equals(FALSE)) {
      return equals(TRUE) ? FALSE : TRUE;
    }
    return new Term("!" + truth().within(UNARY), UNARY, Type.TRUTH);
  }

  /** {@code -} or {@code ~}. */
  Term prefixed(String operator) {
    if (number().type == Type.UNSIGNED_32) {
      throw new Untranslatable();
    }
    return new Term(operator + within(ATOM), UNARY, type == Type.NATURAL ? Type.SIGNED : type);
  }

  Term choose(Term ifTrue, Term ifFalse) {
    Term test = truth();
    if (test.equals(TRUE) || test.equals(FALSE)) {
      return test.equals(TRUE) ? ifTrue : ifFalse;
    }
    if (ifTrue.type != Type.TRUTH || ifFalse.type != Type.TRUTH) {
      throw new Untranslatable();
    }
    if (ifTrue.equals(FALSE) || ifTrue.equals(TRUE)) {
      return ifTrue.equals(TRUE) ? test.apply("||", ifFalse) : test.not().apply("&&", ifFalse);
    }
    return ifFalse.equals(FALSE)
        ? test.apply("&&", ifTrue)
        : new Term(
            test.within(1) + " ? " + ifTrue.within(1) + " : " + ifFalse.within(1), 0, Type.TRUTH);
  }

  Term apply(String operator, Term right) {
    if (operator.equals("&&") || operator.equals("||")) {
      Term decisive = operator.equals("&&") ? FALSE : TRUE;
      if (equals(decisive) || right.equals(decisive)) {
        return decisive;
      }
      if (equals(decisive.not()) || right.equals(decisive.not())) {
        return (equals(decisive.not()) ? right : this).truth();
      }
      return join(truth(), operator, right.truth(), Type.TRUTH);
    }
    Type common = commonType(number(), right.number());
    boolean isUnsigned = common == Type.UNSIGNED_32 || common == Type.UNSIGNED_64;
    return switch (operator) {
      case "==", "!=" -> join(this, operator, right, Type.TRUTH);
      case "<", "<=", ">", ">=" ->
          common == Type.UNSIGNED_64
              ? join(
                  call(common, "Long.compareUnsigned", this, right),
                  operator,
                  literal(0),
                  Type.TRUTH)
              : join(this, operator, right, Type.TRUTH);
      case "&", "|", "^" -> join(this, operator, right, common);
      case "<<", ">>" -> shifted(operator, right);
      default -> {
        boolean divides = operator.equals("/") || operator.equals("%");
        if (divides ? isUnsigned || !right.isPositiveLiteral() : common == Type.UNSIGNED_32) {
          throw new Untranslatable();
        }
        yield join(this, operator, right, common);
      }
    };
  }

  private boolean isPositiveLiteral() {
    return type == Type.NATURAL && !text.equals("0");
  }

  private Term shifted(String operator, Term count) {
    boolean isLeft = operator.equals("<<");
    if (count.type != Type.NATURAL || (isLeft && type == Type.UNSIGNED_32)) {
      throw new Untranslatable();
    }
    Term wide = type == Type.NATURAL ? new Term(text + "L", ATOM, Type.SIGNED) : this;
    Term signed = join(wide, operator, count, wide.type);
    return isLeft || type != Type.UNSIGNED_64
        ? signed
        : new Term(within(signed.precedence) + " >>> " + count.text, signed.precedence, type);
  }

  /** A signed number may be an int, which C++ would convert to 32 unsigned bits. */
  private static Type commonType(Term left, Term right) {
    Set<Type> types = EnumSet.of(left.type, right.type);
    if (types.contains(Type.UNSIGNED_64)) {
      return Type.UNSIGNED_64;
    }
    if (types.contains(Type.UNSIGNED_32) && types.contains(Type.SIGNED)) {
      if (!(left.type == Type.SIGNED ? left : right).text.equals(Conditions.VALUE)) {
        throw new Untranslatable();
      }
      return Type.SIGNED;
    }
    return types.contains(Type.UNSIGNED_32) ? Type.UNSIGNED_32 : Type.SIGNED;
  }

  private static Term join(Term left, String operator, Term right, Type type) {
    int level = 1;
    while (!OPERATORS.get(level - 1).contains(operator)) {
      level++;
    }
    // Readers are not asked to know how && and || rank.
    boolean isOr = operator.equals("||");
    return new Term(
        left.within(isOr && left.precedence == level + 1 ? ATOM : level)
            + (" " + operator + " ")
            + right.within(isOr && right.precedence == level + 1 ? ATOM : level + 1),
        level,
        type);
  }

  private String within(int least) {
    return precedence >= least ? text : "(" + text + ")";
  }
}
