package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/** The math functions of scalars by name, whichever way they were asked for. */
final class ScalarMath {
  private ScalarMath() {}

  static Term apply(String name, List<Term> operands) {
    List<Term> converted = operands.stream().map(ScalarMath::operand).toList();
    Term x = converted.get(0);
    Term result =
        switch (name) {
          case "frexp.fraction" -> Scaling.fraction(x);
          case "frexp.exponent" -> Scaling.exponent(x);
          case "modf.whole" -> x.apply("trunc");
          case "modf.fraction" -> x.minus(x.apply("trunc")).unless(x.isInfinite(), 0).withSignOf(x);
          case "rsqrt" -> x.apply("sqrt").reciprocal();
          case "atan" -> apply("atan2", List.of(x, x.like(1)));
          default -> x.code().routine(name, converted, in -> body(name, in));
        };
    return result.type().isFloating() ? result.to(operands.get(0).type()) : result;
  }

  /**
   * In the type that arithmetic is done in: float for anything narrower, and also for a double that
   * the target would demote, since the routines rely on the precision of their format.
   */
  static Term inWorkingType(Term x) {
    boolean isDouble = x.type().equals(Numeric.DOUBLE) && x.code().routines().hasDoubles();
    return isDouble ? x : x.to(Numeric.FLOAT);
  }

  private static Term operand(Term term) {
    return term.type().isFloating() ? inWorkingType(term) : Conversions.saturate(term, Numeric.INT);
  }

  private static Term body(String name, List<Term> operands) {
    Term x = operands.get(0);
    Term y = operands.get(operands.size() - 1);
    return switch (name) {
      case "fmod" -> Scaling.remainder(x, y);
      case "ldexp" -> Scaling.ldexp(x, y);
      case "exp" -> Exponentials.exp(x);
      case "exp2" -> Exponentials.inBase(Real.LN_2, x);
      case "exp10" -> Exponentials.inBase(Real.LN_10, x);
      case "expm1" -> Exponentials.expm1(x);
      case "sinh" -> Exponentials.sinh(x);
      case "cosh" -> Exponentials.cosh(x);
      case "tanh" -> Exponentials.tanh(x);
      case "log" -> Logarithms.log(x);
      case "log2" -> Logarithms.inBase(Real.LN_2, x);
      case "log10" -> Logarithms.inBase(Real.LN_10, x);
      case "log1p" -> Logarithms.log1p(x);
      case "pow" -> Powers.pow(x, y);
      case "pown" -> Powers.pown(x, y);
      case "powr" -> Powers.powr(x, y);
      case "cbrt" -> Powers.cbrt(x);
      case "hypot" -> Norms.hypot(x, y);
      case "sin" -> Trigonometry.sin(x);
      case "cos" -> Trigonometry.cos(x);
      case "tan" -> Trigonometry.tan(x);
      case "asin" -> InverseTrigonometry.asin(x);
      case "acos" -> InverseTrigonometry.acos(x);
      case "atan2" -> InverseTrigonometry.atan2(x, y);
      default -> throw new IllegalArgumentException(name);
    };
  }
}
