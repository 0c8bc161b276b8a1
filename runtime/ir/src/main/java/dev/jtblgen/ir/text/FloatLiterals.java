package dev.jtblgen.ir.text;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Type;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The spellings of floating-point constants. */
final class FloatLiterals {
  private static final Map<Type.Floating, String> PREFIXES =
      Map.of(
          Type.HALF, "0xH",
          Type.BFLOAT, "0xR",
          Type.Floating.X86_FP80, "0xK",
          Type.Floating.FP128, "0xL",
          Type.Floating.PPC_FP128, "0xM");

  private FloatLiterals() {}

  /** Whether a token that is no number starts a literal. */
  static boolean isWord(String word) {
    return switch (word) {
      case "+inf", "-inf", "+qnan", "-qnan", "+nan", "-nan", "+snan", "-snan" -> true;
      default -> word.startsWith("f0x");
    };
  }

  /** The constant that a literal spells, or null if it has a {@link #fault}. */
  static Constant.@Nullable Floating parse(Type.Floating type, String literal) {
    BigInteger bits;
    if (literal.startsWith("f0x")) {
      boolean isWhole = 4 * (literal.length() - 3) == type.bits();
      bits = isWhole ? hexadecimal(literal.substring(3), type.bits()) : null;
    } else if (isSpecial(literal)) {
      bits = FloatEncoding.special(type, literal);
    } else if (literal.indexOf('.') < 0) {
      return literal.startsWith("0x") ? exact(type, literal) : null;
    } else {
      // Nearly every decimal that LLVM prints is exact, and needs no long arithmetic.
      Constant.Floating exact = literal.contains("0x") ? null : exact(type, literal);
      if (exact != null) {
        return exact;
      }
      bits = FloatEncoding.nearest(type, literal);
    }
    return bits == null ? null : new Constant.Floating(type, bits);
  }

  private static boolean isSpecial(String literal) {
    return literal.charAt(0) < '0' && literal.charAt(1) > '9';
  }

  /** Why a literal gives no constant. */
  static String fault(Type.Floating type, String literal) {
    String fault;
    if (literal.startsWith("f0x")) {
      fault = "needs " + type.bits() / 4 + " hexadecimal digits for the type";
    } else if (isSpecial(literal)) {
      fault = "needs a payload, such as (0x1), that suits the type";
    } else if (literal.indexOf('.') < 0) {
      fault = "is not exactly a value of type";
    } else if (FloatEncoding.isNumber(literal)) {
      fault = "is too large or too small for the type";
    } else {
      fault = "needs an exponent, as in 0x1.8p3, to be a value of type";
    }
    return "'" + literal + "' " + fault + " '" + type + "'";
  }

  /** Reads the spellings of LLVM 22 and earlier, which the type must hold exactly. */
  private static Constant.@Nullable Floating exact(Type.Floating type, String literal) {
    String prefix = PREFIXES.get(type);
    if (prefix != null && literal.startsWith(prefix)) {
      BigInteger bits = hexadecimal(literal.substring(3), type.bits());
      return bits == null ? null : new Constant.Floating(type, inTextOrder(type, bits));
    }
    long wide;
    if (literal.startsWith("0x")) {
      BigInteger bits = hexadecimal(literal.substring(2), Long.SIZE);
      if (bits == null) {
        return null;
      }
      wide = bits.longValue();
    } else {
      wide = Double.doubleToRawLongBits(Double.parseDouble(literal));
    }
    if (type.bits() > Long.SIZE) {
      return null;
    }
    Constant.Floating narrow = Constant.Floating.of(type, Double.longBitsToDouble(wide));
    return Double.doubleToRawLongBits(narrow.doubleValue()) == wide ? narrow : null;
  }

  static String print(Constant.Floating constant) {
    Type.Floating type = constant.type();
    String prefix = PREFIXES.get(type);
    if (prefix != null) {
      return prefix + digits(inTextOrder(type, constant.bits()), type.bits());
    }
    double value = constant.doubleValue();
    // Short decimals are easier to read, and multiples of 1/256 have an exact one.
    if (Math.abs(value) < 1e6 && value * 256 == Math.rint(value * 256)) {
      return Double.toString(value);
    }
    return "0x" + digits(Constant.Floating.of(value).bits(), Long.SIZE);
  }

  /** The 128-bit formats are written with their low half first. */
  private static BigInteger inTextOrder(Type.Floating type, BigInteger bits) {
    if (type.bits() != 128) {
      return bits;
    }
    BigInteger high = bits.shiftRight(64);
    return bits.subtract(high.shiftLeft(64)).shiftLeft(64).or(high);
  }

  /** The value of hexadecimal digits, or null if they are none or do not fit. */
  static @Nullable BigInteger hexadecimal(String digits, int width) {
    for (int i = 0; i < digits.length(); i++) {
      if (Character.digit(digits.charAt(i), 16) < 0) {
        return null;
      }
    }
    BigInteger bits = digits.isEmpty() ? null : new BigInteger(digits, 16);
    return bits == null || bits.bitLength() > width ? null : bits;
  }

  private static String digits(BigInteger bits, int width) {
    String digits = bits.toString(16).toUpperCase(Locale.ROOT);
    return "0".repeat(width / 4 - digits.length()) + digits;
  }
}
