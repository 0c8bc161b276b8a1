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

  /** The constant that a literal spells, or null if the type cannot hold it exactly. */
  static Constant.@Nullable Floating parse(Type.Floating type, String literal) {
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
