package dev.jtblgen.codegen.internal.builtins;

import static dev.jtblgen.codegen.internal.builtins.Shape.INTS;
import static dev.jtblgen.codegen.internal.builtins.Shape.INTS_OR_INT;
import static dev.jtblgen.codegen.internal.builtins.Shape.POINTER;
import static dev.jtblgen.codegen.internal.builtins.Shape.POINTER_TO_INTS;
import static dev.jtblgen.codegen.internal.builtins.Shape.SAME;
import static dev.jtblgen.codegen.internal.builtins.Shape.SAME_OR_SCALAR;

import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Predicate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** OpenCL's math and common functions. */
final class MathBuiltins {
  private static final Set<String> HAVE_FAST_FORMS =
      Set.of(
          "cos", "divide", "exp", "exp10", "exp2", "log", "log10", "log2", "powr", "recip", "rsqrt",
          "sin", "sqrt", "tan");

  private MathBuiltins() {}

  static @Nullable Overload find(String name, Overloads forms) {
    if (name.startsWith("native_") || name.startsWith("half_")) {
      String plain = name.substring(name.indexOf('_') + 1);
      return name.startsWith("native_") ? findNative(plain, forms) : findFast(plain, forms);
    }
    return switch (name) {
      case "ceil", "fabs", "floor", "rint", "round", "sqrt", "trunc" ->
          forms.unary(x -> x.apply(name));
      case "copysign" -> forms.binary(Term::withSignOf);
      case "min" -> forms.binary(SAME, SAME_OR_SCALAR, (x, y) -> withoutNaNs(x.min(y)));
      case "max" -> forms.binary(SAME, SAME_OR_SCALAR, (x, y) -> withoutNaNs(x.max(y)));
      case "fmin" -> forms.binary(SAME, SAME_OR_SCALAR, Term::min);
      case "fmax" -> forms.binary(SAME, SAME_OR_SCALAR, Term::max);
      case "fdim" -> forms.binary((x, y) -> x.minus(y).unless(x.compare(Predicate.FCMP_OLE, y), 0));
      case "fma" -> forms.ternary(in -> multiplyAdd("fma", in));
      case "mad" -> forms.ternary(in -> multiplyAdd("fmuladd", in));
      case "maxmag" -> forms.binary((x, y) -> byMagnitude(x.max(y), x, y, x, y));
      case "minmag" -> forms.binary((x, y) -> byMagnitude(x.min(y), x, y, y, x));
      case "nextafter" -> forms.binary(BitPatternFunctions::nextAfter);
      case "ilogb" -> forms.lanewise(INTS, List.of(SAME), in -> ScalarMath.apply(name, in));
      case "acos",
          "acosh",
          "acospi",
          "asin",
          "asinh",
          "asinpi",
          "atan",
          "atanh",
          "atanpi",
          "cbrt",
          "cos",
          "cosh",
          "cospi",
          "erf",
          "erfc",
          "exp",
          "exp10",
          "exp2",
          "expm1",
          "lgamma",
          "log",
          "log10",
          "log1p",
          "log2",
          "logb",
          "rsqrt",
          "sin",
          "sinh",
          "sinpi",
          "tan",
          "tanh",
          "tanpi",
          "tgamma" ->
          scalarMath(name, forms, SAME);
      case "atan2", "atan2pi", "fmod", "hypot", "pow", "powr", "remainder" ->
          scalarMath(name, forms, SAME, SAME);
      case "ldexp" -> scalarMath(name, forms, SAME, INTS_OR_INT);
      case "pown", "rootn" -> scalarMath(name, forms, SAME, INTS);
      case "fract" -> twoResults("fract", "floor", forms, SAME, POINTER);
      case "frexp" -> twoResults("frexp.fraction", "frexp.exponent", forms, SAME, POINTER_TO_INTS);
      case "lgamma_r" -> twoResults("lgamma", "lgamma.sign", forms, SAME, POINTER_TO_INTS);
      case "modf" -> twoResults("modf.fraction", "modf.whole", forms, SAME, POINTER);
      case "remquo" ->
          twoResults("remainder", "remquo.quotient", forms, SAME, SAME, POINTER_TO_INTS);
      case "sincos" -> twoResults("sin", "cos", forms, SAME, POINTER);
      default -> findCommon(name, forms);
    };
  }

  /**
   * The {@code half_} functions. OpenCL allows them to be less accurate, but these are the plain
   * ones.
   */
  private static @Nullable Overload findFast(String name, Overloads forms) {
    return switch (name) {
      case "divide" -> forms.binary(Term::over);
      case "recip" -> forms.unary(Term::reciprocal);
      default -> HAVE_FAST_FORMS.contains(name) ? find(name, forms) : null;
    };
  }

  /**
   * The {@code native_} functions, which a program calls to get the hardware's fast instructions.
   */
  private static @Nullable Overload findNative(String name, Overloads forms) {
    return switch (name) {
      case "divide" -> forms.binary((x, y) -> x.over(y).estimated());
      case "recip" -> forms.unary(x -> x.reciprocal().estimated());
      case "rsqrt" -> forms.unary(x -> x.apply("sqrt").estimated().reciprocal().estimated());
      case "sqrt" -> forms.unary(x -> x.apply("sqrt").estimated());
      default -> findFast(name, forms);
    };
  }

  private static @Nullable Overload findCommon(String name, Overloads forms) {
    return switch (name) {
      case "clamp" -> IntegerBuiltins.clamp(forms);
      case "degrees" -> forms.unary(x -> x.times(180 / Math.PI));
      case "radians" -> forms.unary(x -> x.times(Math.PI / 180));
      case "sign" ->
          forms.unary(x -> x.like(1).withSignOf(x).unless(x.is(0), x).unless(x.isNaN(), 0));
      case "mix" ->
          forms.lanewise(
              SAME,
              List.of(SAME, SAME, SAME_OR_SCALAR),
              in -> in.get(0).plus(in.get(1).minus(in.get(0)).times(in.get(2))));
      case "step" ->
          forms.lanewise(
              SAME,
              List.of(SAME_OR_SCALAR, SAME),
              in -> in.get(1).like(1).unless(in.get(1).isLess(in.get(0)), 0));
      case "smoothstep" ->
          forms.lanewise(
              SAME,
              List.of(SAME_OR_SCALAR, SAME_OR_SCALAR, SAME),
              in -> smoothStep(in.get(0), in.get(1), in.get(2)));
      default -> null;
    };
  }

  private static @Nullable Overload scalarMath(String name, Overloads forms, Shape... shapes) {
    return forms.lanewise(SAME, List.of(shapes), in -> ScalarMath.apply(name, in));
  }

  private static @Nullable Overload twoResults(
      String returned, String stored, Overloads forms, Shape... shapes) {
    return forms.whole(
        SAME,
        List.of(shapes),
        call -> {
          call.storeResult(call.map(in -> ScalarMath.apply(stored, in)));
          return call.map(in -> ScalarMath.apply(returned, in));
        });
  }

  /** Chooses by whether x or y is the larger in magnitude. */
  private static Term byMagnitude(Term ifNeither, Term x, Term y, Term ifX, Term ifY) {
    return ifNeither
        .unless(x.abs().isGreater(y.abs()), ifX)
        .unless(y.abs().isGreater(x.abs()), ifY);
  }

  /** OpenCL leaves {@code min} and {@code max} of a NaN undefined. */
  private static Term withoutNaNs(Term call) {
    ((Instruction) call.value()).addFlag(Flag.NNAN);
    return call;
  }

  private static Term multiplyAdd(String intrinsic, List<Term> in) {
    return in.get(0).code().intrinsic(intrinsic, in.get(0), in.get(1), in.get(2));
  }

  private static Term smoothStep(Term start, Term end, Term x) {
    Term t = x.minus(start).over(end.minus(start)).max(0).min(1);
    return t.times(t).times(t.times(2).from(3));
  }
}
