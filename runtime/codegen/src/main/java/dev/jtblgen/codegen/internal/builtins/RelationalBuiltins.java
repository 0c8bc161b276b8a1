package dev.jtblgen.codegen.internal.builtins;

import static dev.jtblgen.codegen.internal.builtins.Shape.MASK;
import static dev.jtblgen.codegen.internal.builtins.Shape.ONE_INT;
import static dev.jtblgen.codegen.internal.builtins.Shape.SAME;
import static dev.jtblgen.codegen.internal.builtins.Shape.TRUTH;

import dev.jtblgen.ir.Predicate;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** OpenCL's relational functions. A true scalar is 1, and a true lane is all ones. */
final class RelationalBuiltins {
  private RelationalBuiltins() {}

  static @Nullable Overload find(String name, Overloads forms) {
    SourceType type = forms.first();
    boolean isFloating = type.element().isFloating();
    return switch (name) {
      case "any" -> isFloating ? null : fold(forms, Term::or);
      case "all" -> isFloating ? null : fold(forms, Term::and);
      case "bitselect" -> forms.ternary(in -> mergeBits(in.get(0), in.get(1), in.get(2)));
      case "select" ->
          forms.lanewise(
              SAME,
              List.of(SAME, SAME, MASK),
              in -> in.get(0).unless(isSet(in.get(2), type), in.get(1)));
      default -> isFloating ? findFloating(name, forms) : null;
    };
  }

  private static @Nullable Overload findFloating(String name, Overloads forms) {
    return switch (name) {
      case "isnan" -> test(forms, Term::isNaN);
      case "isinf" -> test(forms, Term::isInfinite);
      case "isfinite" -> test(forms, Term::isFinite);
      case "isnormal" -> test(forms, RelationalBuiltins::isNormal);
      case "signbit" -> test(forms, Term::hasSignBit);
      case "isequal" -> comparison(forms, Predicate.FCMP_OEQ);
      case "isnotequal" -> comparison(forms, Predicate.FCMP_UNE);
      case "isgreater" -> comparison(forms, Predicate.FCMP_OGT);
      case "isgreaterequal" -> comparison(forms, Predicate.FCMP_OGE);
      case "isless" -> comparison(forms, Predicate.FCMP_OLT);
      case "islessequal" -> comparison(forms, Predicate.FCMP_OLE);
      case "islessgreater" -> comparison(forms, Predicate.FCMP_ONE);
      case "isordered" -> comparison(forms, Predicate.FCMP_ORD);
      case "isunordered" -> comparison(forms, Predicate.FCMP_UNO);
      default -> null;
    };
  }

  private static @Nullable Overload fold(Overloads forms, BinaryOperator<Term> operator) {
    return forms.whole(
        ONE_INT,
        List.of(SAME),
        call ->
            List.of(
                call.lanes(0).stream()
                    .reduce(operator)
                    .orElseThrow()
                    .hasSignBit()
                    .to(Numeric.INT)));
  }

  private static @Nullable Overload test(Overloads forms, UnaryOperator<Term> test) {
    return forms.lanewise(TRUTH, List.of(SAME), in -> truth(test.apply(in.get(0)), forms.first()));
  }

  private static @Nullable Overload comparison(Overloads forms, Predicate predicate) {
    return forms.binary(TRUTH, SAME, (x, y) -> truth(x.compare(predicate, y), forms.first()));
  }

  private static Term truth(Term condition, SourceType operand) {
    return condition.as(Numeric.integer(1, operand.lanes() > 1)).to(TRUTH.of(operand).element());
  }

  private static Term isSet(Term selector, SourceType operand) {
    return operand.lanes() == 1 ? selector.is(0).not() : selector.hasSignBit();
  }

  private static Term isNormal(Term x) {
    long least = x.type().hiddenBit();
    return x.magnitudeBits().minus(least).isLess(x.type().infinityBits() - least);
  }

  private static Term mergeBits(Term ifClear, Term ifSet, Term mask) {
    Term base = ifClear.bits();
    return base.xor(base.xor(ifSet.bits()).and(mask.bits())).as(ifClear.type());
  }
}
