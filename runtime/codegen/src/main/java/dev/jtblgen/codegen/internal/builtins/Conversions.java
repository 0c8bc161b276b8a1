package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Predicate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code convert_T}, with saturation and rounding modes, and halves as bits. */
final class Conversions {
  private static final Pattern NAME =
      Pattern.compile(
          "convert_(u?(?:char|short|int|long)|half|float|double)(2|3|4|8|16)?(_sat)?"
              + Rounding.SUFFIX);

  private Conversions() {}

  static @Nullable Overload find(String name, List<SourceType> parameters) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches() || parameters.size() != 1) {
      return null;
    }
    Numeric target = named(parts.group(1));
    int lanes = parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2));
    boolean saturates = parts.group(3) != null;
    SourceType source = parameters.get(0);
    if (source.isPointer() || source.lanes() != lanes || (saturates && target.isFloating())) {
      return null;
    }
    Rounding rounding =
        Rounding.of(
            parts.group(4), target.isFloating() ? Rounding.NEAREST_EVEN : Rounding.TOWARD_ZERO);
    return new Overload(
        source.withElement(target),
        call -> call.map(in -> convert(in.get(0), target, saturates, rounding)));
  }

  private static Numeric named(String name) {
    boolean isSigned = !name.startsWith("u");
    return switch (isSigned ? name : name.substring(1)) {
      case "char" -> Numeric.integer(8, isSigned);
      case "short" -> Numeric.integer(16, isSigned);
      case "int" -> Numeric.integer(32, isSigned);
      case "long" -> Numeric.integer(64, isSigned);
      case "half" -> Numeric.HALF;
      case "float" -> Numeric.FLOAT;
      default -> Numeric.DOUBLE;
    };
  }

  private static Term convert(Term x, Numeric target, boolean saturates, Rounding rounding) {
    if (target.isFloating()) {
      return toFloating(x, target, rounding);
    }
    if (!x.type().isFloating()) {
      return saturates ? saturate(x, target) : x.to(target);
    }
    Term wide = ScalarMath.inWorkingType(x);
    Term whole = rounding == Rounding.TOWARD_ZERO ? wide : rounding.toIntegral(wide);
    Term result = whole.to(target);
    if (!saturates) {
      return result;
    }
    // The greatest integer may round up to a power of two, which must saturate too.
    return result
        .unless(whole.compare(Predicate.FCMP_OGE, whole.like(target.greatest())), target.greatest())
        .unless(whole.isLess(target.least()), target.least())
        .unless(whole.isNaN(), 0);
  }

  /** The nearest value of another integer type. */
  static Term saturate(Term x, Numeric target) {
    Term result = x;
    if (x.type().least().compareTo(target.least()) < 0) {
      result = result.max(target.least());
    }
    if (x.type().greatest().compareTo(target.greatest()) > 0) {
      result = result.min(target.greatest());
    }
    return result.to(target);
  }

  private static Term toFloating(Term x, Numeric target, Rounding rounding) {
    if (x.type().isFloating()) {
      boolean isPlain = rounding == Rounding.NEAREST_EVEN || x.type().bits() <= target.bits();
      return isPlain ? x.to(target) : narrowToBits(x, target, rounding).as(target);
    }
    if (target.equals(Numeric.HALF)) {
      // An integer that a float cannot hold is far beyond the greatest half.
      return toFloating(x.to(Numeric.FLOAT), target, rounding);
    }
    if (rounding == Rounding.NEAREST_EVEN || x.type().bits() <= target.precision()) {
      return x.to(target);
    }
    Term magnitude = x.abs();
    Term excess = magnitude.shiftRight(target.precision()).leadingZeros().from(x.type().bits());
    Term kept = magnitude.shiftRight(excess).shiftLeft(excess);
    Term isNegative = x.isLess(0);
    Term grows = kept.isLess(magnitude).and(rounding.isAwayFromZero(isNegative));
    return kept.to(target).bits().plus(grows.to(target.unsigned())).as(target).negateIf(isNegative);
  }

  /** The bits of a value in a narrower format, with integer operations alone. */
  static Term narrowToBits(Term x, Numeric target, Rounding rounding) {
    Numeric source = x.type();
    Term magnitude = x.magnitudeBits();
    Term field = magnitude.shiftRight(source.fractionBits()).to(Numeric.INT).max(1);
    Term significand = magnitude.minus(exponentPart(field, source, magnitude.type()));
    Term newField = field.plus(target.bias() - source.bias());
    Term dropped =
        newField
            .min(1)
            .from(1 + source.fractionBits() - target.fractionBits())
            .min(source.bits() - 1);
    Term droppedMask = magnitude.like(1).shiftLeft(dropped).minus(1);

    Term increment;
    Term limit = magnitude.like(target.infinityBits());
    if (rounding == Rounding.NEAREST_EVEN) {
      increment = droppedMask.shiftRight(1).plus(significand.shiftRight(dropped).and(1));
    } else {
      Term shrinks = rounding.isAwayFromZero(x.hasSignBit()).not();
      increment = droppedMask.unless(shrinks, 0);
      limit = limit.unless(shrinks.and(x.isFinite()), target.infinityBits() - 1);
    }
    Term rounded = significand.plus(increment).shiftRight(dropped);
    Term sign = x.bits().shiftRight(source.bits() - target.bits()).and(target.signBit());
    return exponentPart(newField.max(1), target, magnitude.type())
        .plus(rounded)
        .min(limit)
        .unless(magnitude.isGreater(source.infinityBits()), target.signBit() - 1)
        .or(sign)
        .to(target.unsigned());
  }

  /**
   * The exponent field in place, less one. Adding a significand with its hidden bit restores the
   * one.
   */
  private static Term exponentPart(Term field, Numeric format, Numeric word) {
    return field.minus(1).to(word).shiftLeft(format.fractionBits());
  }
}
