package dev.jtblgen.ir;

import static com.google.common.truth.Truth.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class FloatBitsTest {
  @Test
  void everyHalfAndBfloatSurvivesWidening() {
    for (long bits = 0; bits < 1 << 16; bits++) {
      assertThat(FloatBits.narrow(Type.HALF, FloatBits.widen(Type.HALF, bits))).isEqualTo(bits);
      assertThat(FloatBits.narrow(Type.BFLOAT, FloatBits.widen(Type.BFLOAT, bits))).isEqualTo(bits);
    }
    assertThat(Constant.Floating.of(Type.HALF, 65519).doubleValue()).isEqualTo(65504.0);
    assertThat(Constant.Floating.of(Type.HALF, 65520).doubleValue()).isPositiveInfinity();
  }

  @Test
  void narrowingRoundsAsJavaDoes() {
    Random random = new Random(1);
    for (int round = 0; round < 100_000; round++) {
      // 25 bits make every other value a tie.
      long significand = random.nextLong() >> (round % 2 == 0 ? 11 : 38);
      double value = Math.scalb((double) significand, random.nextInt(360) - 220);
      assertThat(Constant.Floating.of(Type.FLOAT, value))
          .isEqualTo(Constant.Floating.of((float) value));
    }
  }
}
