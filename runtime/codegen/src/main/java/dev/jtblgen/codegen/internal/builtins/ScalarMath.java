package dev.jtblgen.codegen.internal.builtins;

import java.util.List;

/** The scalar math functions by name, for both OpenCL's built-ins and LLVM's intrinsics. */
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
          case "floor" -> x.apply("floor");
          case "fract" -> fract(x, operands.get(0).type());
          case "ilogb" -> Scaling.ilogb(x);
          case "logb" -> Scaling.logb(x);
          case "lgamma.sign" -> Gamma.sign(x);
          // A routine's result has the type of its first operand.
          case "remquo.quotient" -> apply("quotient", converted).to(Numeric.INT);
          case "atanpi" -> apply("atan2pi", List.of(x, x.like(1)));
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

  /** The result stays below 1, also when it is rounded to the type that was asked for. */
  private static Term fract(Term x, Numeric wanted) {
    double belowOne = 1 - Math.scalb(1.0, -Math.min(x.type().precision(), wanted.precision()));
    return x.minus(x.apply("floor"))
        .min(belowOne)
        .unless(x.isInfinite(), x.like(0).withSignOf(x))
        .unless(x.is(0).or(x.isNaN()), x);
  }

  private static Term operand(Term term) {
    return term.type().isFloating() ? inWorkingType(term) : Conversions.saturate(term, Numeric.INT);
  }

  private static Term body(String name, List<Term> operands) {
    Term x = operands.get(0);
    Term y = operands.get(operands.size() - 1);
    return switch (name) {
      case "fmod" -> Remainders.truncated(x, y);
      case "remainder" -> Remainders.nearest(x, y);
      case "quotient" -> Remainders.quotient(x, y);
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
      case "asinh" -> InverseHyperbolics.asinh(x);
      case "acosh" -> InverseHyperbolics.acosh(x);
      case "atanh" -> InverseHyperbolics.atanh(x);
      case "erf" -> ErrorFunctions.erf(x);
      case "erfc" -> ErrorFunctions.erfc(x);
      case "lgamma" -> Gamma.lgamma(x);
      case "tgamma" -> Gamma.tgamma(x);
      case "rootn" -> Powers.rootn(x, y);
      case "pow" -> Powers.pow(x, y);
      case "pown" -> Powers.pown(x, y);
      case "powr" -> Powers.powr(x, y);
      case "cbrt" -> Powers.cbrt(x);
      case "hypot" -> Norms.hypot(x, y);
      case "sin" -> Trigonometry.sin(x);
      case "cos" -> Trigonometry.cos(x);
      case "tan" -> Trigonometry.tan(x);
      case "sinpi" -> Trigonometry.sinpi(x);
      case "cospi" -> Trigonometry.cospi(x);
      case "tanpi" -> Trigonometry.tanpi(x);
      case "asin" -> apply("atan2", List.of(x, InverseTrigonometry.otherSide(x)));
      case "acos" -> apply("atan2", List.of(InverseTrigonometry.otherSide(x), x));
      case "asinpi" -> apply("atan2pi", List.of(x, InverseTrigonometry.otherSide(x)));
      case "acospi" -> apply("atan2pi", List.of(InverseTrigonometry.otherSide(x), x));
      case "atan2pi" -> InverseTrigonometry.atan2pi(x, y);
      case "atan2" -> InverseTrigonometry.atan2(x, y);
      default -> throw new IllegalArgumentException(name);
    };
  }
}
