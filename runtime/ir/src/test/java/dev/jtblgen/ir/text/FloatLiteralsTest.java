package dev.jtblgen.ir.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatLiteralsTest {
  private static BigInteger bits(String constant) {
    IrModule module = IrReader.read("a.ll", "@g = global " + constant + ", align 1");
    return ((Constant.Floating) module.variables().get(0).initializer()).bits();
  }

  @ParameterizedTest
  @CsvSource({
    "float f0x3DCCCCCD, 3dcccccd",
    "half f0x3c00, 3c00",
    "bfloat f0x7F81, 7f81",
    "x86_fp80 f0x3FFF8000000000000001, 3fff8000000000000001",
    "fp128 f0x3FFF0000000000000000000000000001, 3fff0000000000000000000000000001",
    "float +inf, 7f800000",
    "half -inf, fc00",
    "x86_fp80 -inf, ffff8000000000000000",
    "double +qnan, 7ff8000000000000",
    "bfloat -qnan, ffc0",
    "x86_fp80 +qnan, 7fffc000000000000000",
    "float -nan(0x3FFFFF), ffffffff",
    "half +snan(0x1), 7c01",
    "ppc_fp128 +inf, 7ff0000000000000",
    "float -0x1.fp13, c6780000",
    "float 0x1.8p+1, 40400000",
    "double +0x1.p-1074, 1",
    "half -0x0.0p0, 8000",
    "float 1.000000e-01, 3dcccccd",
    "half 6.550400e+04, 7bff",
    "half 65519.0, 7bff",
    "half 2049.0, 6800",
    "half 2049.00000000000000000001, 6801",
    "half 3.0e-8, 1",
    "bfloat 3.14, 4049",
    "fp128 0.1, 3ffb999999999999999999999999999a",
    "x86_fp80 0.1, 3ffbcccccccccccccccd",
    "ppc_fp128 0.1, bc5999999999999a3fb999999999999a",
    "float 0x3FB99999A0000000, 3dcccccd"
  })
  void eachSpellingGivesItsBits(String constant, String expected) {
    assertThat(bits(constant).toString(16)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "float f0x3c00, needs 8 hexadecimal digits",
    "half f0x3c0g, needs 4 hexadecimal digits",
    "float +snan(0x0), needs a payload",
    "half +nan(0x200), needs a payload",
    "float -nan, needs a payload",
    "float inf, expected a value",
    "i32 +inf, expected a value",
    "half 65520.0, too large or too small",
    "float 1.0e-46, too large or too small",
    "float 0x1.0p99999999999999999999, too large or too small",
    "float 0x1.8, needs an exponent",
    "float -0x3FF0000000000000, is not exactly",
    "float 0x3FB999999999999A, is not exactly"
  })
  void aFaultIsNamed(String constant, String reason) {
    IrException error = assertThrows(IrException.class, () -> bits(constant));
    assertThat(error.reason()).contains(reason);
    assertThat(error.position().column()).isEqualTo(14 + constant.indexOf(' '));
  }

  /** Near a tie, rounding to a double first would give another float. */
  @Test
  void roundingAgreesWithJavas() {
    Random random = new Random(1);
    for (int run = 0; run < 300; run++) {
      float low = Float.intBitsToFloat(1 + random.nextInt(0x7f000000) / (1 + run % 2 * 500));
      BigDecimal tie = new BigDecimal(low + (double) Math.ulp(low) / 2);
      BigDecimal nudge = tie.movePointLeft(30).multiply(BigDecimal.valueOf(run % 3 - 1));
      String decimal = tie.add(nudge).setScale(200).toPlainString();
      String hexadecimal = Double.toHexString(tie.doubleValue());
      for (String literal : List.of(decimal, hexadecimal)) {
        assertWithMessage("%s", literal)
            .that(bits("float " + literal).intValue())
            .isEqualTo(Float.floatToRawIntBits(Float.parseFloat(literal)));
      }
    }
  }
}
