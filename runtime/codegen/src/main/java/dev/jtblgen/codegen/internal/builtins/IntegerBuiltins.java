package dev.jtblgen.codegen.internal.builtins;

import static dev.jtblgen.codegen.internal.builtins.Shape.DOUBLED;
import static dev.jtblgen.codegen.internal.builtins.Shape.SAME;
import static dev.jtblgen.codegen.internal.builtins.Shape.SAME_OR_SCALAR;
import static dev.jtblgen.codegen.internal.builtins.Shape.UNSIGNED;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** OpenCL's integer functions. */
final class IntegerBuiltins {
  private IntegerBuiltins() {}

  static @Nullable Overload find(String name, Overloads forms) {
    Numeric type = forms.first().element();
    String sign = type.isSigned() ? "s" : "u";
    boolean isWord = type.bits() == Integer.SIZE;
    return switch (name) {
      case "abs" -> forms.lanewise(UNSIGNED, List.of(SAME), in -> in.get(0).abs());
      case "abs_diff" -> forms.binary(UNSIGNED, SAME, (x, y) -> x.max(y).minus(x.min(y)));
      case "add_sat" -> forms.binary((x, y) -> x.code().intrinsic(sign + "add.sat", x, y));
      case "sub_sat" -> forms.binary((x, y) -> x.code().intrinsic(sign + "sub.sat", x, y));
      // x + y is 2 (x & y) + (x ^ y), and also 2 (x | y) - (x ^ y).
      case "hadd" -> forms.binary((x, y) -> x.and(y).plus(x.xor(y).shiftRight(1)));
      case "rhadd" -> forms.binary((x, y) -> x.or(y).minus(x.xor(y).shiftRight(1)));
      case "min" -> forms.binary(SAME, SAME_OR_SCALAR, Term::min);
      case "max" -> forms.binary(SAME, SAME_OR_SCALAR, Term::max);
      case "clamp" -> clamp(forms);
      case "clz" -> forms.unary(Term::leadingZeros);
      case "ctz" -> forms.unary(x -> x.applyAtEveryValue("cttz"));
      case "popcount" -> forms.unary(x -> x.apply("ctpop"));
      case "rotate" -> forms.binary((x, count) -> x.code().intrinsic("fshl", x, x, count));
      case "mul_hi" -> forms.binary(IntegerBuiltins::highProduct);
      case "mad_hi" -> forms.ternary(in -> highProduct(in.get(0), in.get(1)).plus(in.get(2)));
      case "mad_sat" -> forms.ternary(in -> saturatedSum(in.get(0), in.get(1), in.get(2)));
      // Operands of more than 24 bits may give anything, so the whole product will do.
      case "mul24" -> isWord ? forms.binary(Term::times) : null;
      case "mad24" ->
          isWord ? forms.ternary(in -> in.get(0).times(in.get(1)).plus(in.get(2))) : null;
      case "nan" ->
          type.isSigned() || type.bits() == Byte.SIZE
              ? null
              : forms.lanewise(
                  Shape.FLOATING, List.of(SAME), in -> BitPatternFunctions.quietNaN(in.get(0)));
      case "upsample" ->
          type.bits() < Long.SIZE
              ? forms.binary(DOUBLED, UNSIGNED, IntegerBuiltins::concatenate)
              : null;
      default -> null;
    };
  }

  /** Serves floating-point types too. */
  static @Nullable Overload clamp(Overloads forms) {
    return forms.lanewise(
        SAME,
        List.of(SAME, SAME_OR_SCALAR, SAME_OR_SCALAR),
        in -> in.get(0).max(in.get(1)).min(in.get(2)));
  }

  static Term wideProduct(Term x, Term y) {
    Numeric wide = x.type().doubled();
    return x.to(wide).times(y.to(wide));
  }

  static Term highProduct(Term x, Term y) {
    return wideProduct(x, y).shiftRight(x.type().bits()).to(x.type());
  }

  static Term concatenate(Term high, Term low) {
    Numeric wide = high.type().doubled();
    return high.to(wide).shiftLeft(high.type().bits()).or(low.to(wide));
  }

  private static Term saturatedSum(Term x, Term y, Term addend) {
    Term product = wideProduct(x, y);
    return Conversions.saturate(product.plus(addend.to(product.type())), x.type());
  }
}
