package dev.jtblgen.sim.internal.floats;

import static com.google.common.truth.Truth.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FloatFormatTest {
  @Test
  void everySixteenBitValueSurvivesARoundTrip() {
    for (FloatFormat format : List.of(FloatFormat.HALF, FloatFormat.BFLOAT16)) {
      for (long bits = 0; bits < 0x10000; bits++) {
        double value = format.decode(bits);
        assertThat(format.encode(value, Rounding.UP))
            .isEqualTo(Double.isNaN(value) ? 0x7FFF : bits);
      }
    }
  }

  @Test
  void halvesRoundTiesToEven() {
    FloatFormat half = FloatFormat.HALF;
    for (long bits = 0; bits < 0x7BFF; bits++) {
      double middle = (half.decode(bits) + half.decode(bits + 1)) / 2;
      assertThat(half.encode(middle)).isEqualTo(bits + (bits & 1));
      assertThat(half.encode(new Exact(middle, 1), Rounding.NEAREST)).isEqualTo(bits + 1);
      assertThat(half.encode(new Exact(middle, -1), Rounding.NEAREST)).isEqualTo(bits);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"HALF", "BFLOAT16", "SINGLE", "DOUBLE"})
  void directedResultsEncloseTheExactOneTightly(FloatFormat format) {
    Random random = new Random(7);
    for (int i = 0; i < 2000; i++) {
      double[] x = new double[3];
      Arrays.setAll(
          x,
          unused ->
              format.decode(
                  format.encode(Math.scalb(random.nextGaussian(), random.nextInt(22) - 17))));
      BigDecimal exact =
          new BigDecimal(x[0]).multiply(new BigDecimal(x[1])).add(new BigDecimal(x[2]));
      Exact result = Exact.fma(x[0], x[1], x[2], Rounding.NEAREST);
      long down = format.encode(result, Rounding.DOWN);
      long up = format.encode(result, Rounding.UP);
      assertThat(new BigDecimal(format.decode(down))).isAtMost(exact);
      assertThat(new BigDecimal(format.decode(up))).isAtLeast(exact);
      assertThat(Math.abs(up - down)).isEqualTo(new BigDecimal(format.decode(up)).compareTo(exact));
      assertThat(format.encode(result, Rounding.ZERO)).isEqualTo(exact.signum() < 0 ? up : down);
    }
  }
}
