package dev.jtblgen.verify.internal.solver;

import static dev.jtblgen.verify.internal.solver.BitEncoding.bit;
import static dev.jtblgen.verify.internal.solver.BitEncoding.call;
import static dev.jtblgen.verify.internal.solver.BitEncoding.isSet;
import static dev.jtblgen.verify.internal.solver.BitEncoding.ite;
import static dev.jtblgen.verify.internal.solver.BitEncoding.name;
import static dev.jtblgen.verify.internal.solver.BitEncoding.number;
import static dev.jtblgen.verify.internal.solver.BitEncoding.slice;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.AllowedResults;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.FloatFormat;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.math.BigInteger;
import java.util.Locale;

/** Writes operations on floats, from bits to bits, in SMT-LIB. */
final class FloatEncoding {
  private FloatEncoding() {}

  static boolean isNeededFor(Expr expr) {
    return expr.head() instanceof Expr.Apply apply
        && switch (apply.operation()) {
          case SINT_TO_FP, UINT_TO_FP, FP_TO_SINT, FP_TO_UINT -> true;
          case SETCC -> expr.operand(0).type().isFloat();
          default -> AllowedResults.computesFloat(apply.operation());
        };
  }

  /** Whether an operation rounds. The others are written on bits, which is far faster to solve. */
  static boolean needsTheory(Expr expr) {
    return isNeededFor(expr)
        && switch (((Expr.Apply) expr.head()).operation()) {
          case SETCC, FP_TO_SINT, FP_TO_UINT, FMAXIMUM, FMINIMUM, FMAXNUM, FMINNUM -> false;
          default -> true;
        };
  }

  static String of(Operation operation, Expr expr) {
    Expr left = expr.operand(0);
    return switch (operation) {
      case SETCC -> comparison(expr);
      case FP_TO_SINT, FP_TO_UINT ->
          toInteger(left, expr.width(), operation == Operation.FP_TO_SINT);
      case FMAXIMUM, FMINIMUM, FMAXNUM, FMINNUM -> extreme(operation, left, expr.operand(1));
      default ->
          "(let ((result %s)) %s)"
              .formatted(
                  arithmetic(operation, expr),
                  ite("(fp.isNaN result)", quietNaN(expr.type()), "(fp.to_ieee_bv result)"));
    };
  }

  private static String arithmetic(Operation operation, Expr expr) {
    if (operation == Operation.SINT_TO_FP || operation == Operation.UINT_TO_FP) {
      String function = operation == Operation.SINT_TO_FP ? "to_fp" : "to_fp_unsigned";
      return call(conversion(function, expr.type()), "RNE", name(expr.operand(0)));
    }
    String operands =
        String.join(" ", expr.operands().stream().map(FloatEncoding::asFloat).toList());
    String function =
        switch (operation) {
          case FADD -> "fp.add RNE";
          case FSUB -> "fp.sub RNE";
          case FMUL -> "fp.mul RNE";
          case FDIV -> "fp.div RNE";
          case FMA -> "fp.fma RNE";
          case FSQRT -> "fp.sqrt RNE";
          case FCEIL -> "fp.roundToIntegral RTP";
          case FFLOOR -> "fp.roundToIntegral RTN";
          case FRINT -> "fp.roundToIntegral RNE";
          case FROUND -> "fp.roundToIntegral RNA";
          case FTRUNC -> "fp.roundToIntegral RTZ";
          case FP_EXTEND, FP_ROUND -> conversion("to_fp", expr.type()) + " RNE";
          default ->
              throw new UndecidedException(
                  "SMT-LIB has no " + operation.name().toLowerCase(Locale.ROOT));
        };
    return call(function, operands);
  }

  private static String comparison(Expr expr) {
    Condition condition = BitEncoding.conditionOf(expr);

    String isUnordered = call("or", isNaN(expr.operand(0)), isNaN(expr.operand(1)));
    ValueType type = expr.operand(0).type();
    BitValue nan = new BitValue(type, FloatFormat.of(type).quietNaN());
    boolean holdsOfNaN =
        !Operation.SETCC.evaluate(ValueType.I1, nan, nan, condition.asValue()).isZero();
    String ordered = BitEncoding.comparison(expr, FloatEncoding::isBelow, FloatEncoding::areEqual);
    return bit(ite(isUnordered, String.valueOf(holdsOfNaN), ordered));
  }

  private static String extreme(Operation operation, Expr left, Expr right) {
    String isBelow = isBelow(left, right);
    String ofNumbers =
        operation == Operation.FMINIMUM || operation == Operation.FMINNUM
            ? ite(isBelow, name(left), name(right))
            : ite(isBelow, name(right), name(left));
    String nan = quietNaN(left.type());
    return operation == Operation.FMINIMUM || operation == Operation.FMAXIMUM
        ? ite(call("or", isNaN(left), isNaN(right)), nan, ofNumbers)
        : ite(
            isNaN(left),
            ite(isNaN(right), nan, name(right)),
            ite(isNaN(right), name(left), ofNumbers));
  }

  /** Shifts the significand, which is faster to solve than fp.to_sbv and is defined everywhere. */
  private static String toInteger(Expr value, int width, boolean isSigned) {
    FloatFormat format = FloatFormat.of(value.type());
    int fraction = format.fractionBits();
    int wide = Math.max(width + fraction + 1, format.exponentBits() + 2);
    String bits = name(value);
    String field =
        call(
            "concat",
            number(0, wide - format.exponentBits()),
            slice(bits, fraction, format.exponentBits()));
    String exponent = call("bvsub", field, number(format.bias(), wide));
    String significand = call("concat", number(1, wide - fraction), slice(bits, 0, fraction));
    String magnitude = slice(call("bvshl", significand, exponent), fraction, width);

    BigInteger beyond = BigInteger.ONE.shiftLeft(isSigned ? width - 1 : width);
    String isHuge =
        call(
            "or",
            call("=", magnitude(value), infinity(value)),
            call("bvsge", exponent, number(beyond.bitLength() - 1, wide)));
    String zero = number(0, width);
    String negative =
        isSigned ? ite(isHuge, number(beyond, width), call("bvneg", magnitude)) : zero;
    String positive = ite(isHuge, number(beyond.subtract(BigInteger.ONE), width), magnitude);
    return ite(isNaN(value), zero, ite(isNegative(value), negative, positive));
  }

  private static String asFloat(Expr value) {
    return call(conversion("to_fp", value.type()), name(value));
  }

  private static String conversion(String function, ValueType type) {
    FloatFormat format = FloatFormat.of(type);
    return "(_ " + function + " " + format.exponentBits() + " " + (format.fractionBits() + 1) + ")";
  }

  /** Here -0 is below 0. */
  private static String isBelow(Expr left, Expr right) {
    return call("bvslt", rank(left), rank(right));
  }

  private static String areEqual(Expr left, Expr right) {
    String areZeros = call("=", magnitude(left), magnitude(right), number(0, left.width()));
    return call("or", call("=", name(left), name(right)), areZeros);
  }

  /** A signed integer that is ordered as the float is. */
  private static String rank(Expr value) {
    return ite(isNegative(value), call("bvnot", magnitude(value)), magnitude(value));
  }

  private static String magnitude(Expr value) {
    return call("concat", "#b0", slice(name(value), 0, value.width() - 1));
  }

  private static String infinity(Expr like) {
    return number(FloatFormat.of(like.type()).infinity(), like.width());
  }

  private static String isNegative(Expr value) {
    return isSet(slice(name(value), value.width() - 1, 1));
  }

  private static String isNaN(Expr value) {
    return call("bvugt", magnitude(value), infinity(value));
  }

  private static String quietNaN(ValueType type) {
    return number(FloatFormat.of(type).quietNaN(), type.bits());
  }
}
