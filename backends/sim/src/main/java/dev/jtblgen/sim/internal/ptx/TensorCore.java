package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.Exact;
import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.floats.Rounding;
import java.util.Arrays;

/**
 * The arithmetic of a matrix product. The ISA leaves the order and the rounding of float sums open,
 * so they follow what is known of an H100.
 */
final class TensorCore {
  /** The bits that a term keeps below the greatest exponent of its sum. */
  private static final int FRACTION_BITS = 25;

  /** Adds the products of a row and a column to an element of C. */
  @FunctionalInterface
  interface DotProduct {
    double apply(double[] row, double[] column, double addend);
  }

  private TensorCore() {}

  /**
   * Takes the modifiers that choose the arithmetic.
   *
   * @param width how many products the hardware sums in one step
   */
  static DotProduct decode(Instruction in, MatrixElement factor, MatrixElement result, int width) {
    if (factor.isInteger()) {
      return integers(in, factor);
    }
    if (factor == MatrixElement.F64) {
      return doubles(FloatMode.optionalRounding(in));
    }
    DotProduct floats =
        factor.bits == 8
            ? bytes(result)
            : (row, column, addend) -> steps(row, column, addend, factor, result, width);
    if (!in.flag(".satfinite")) {
      return floats;
    }
    double limit = result == MatrixElement.F16 ? 65504 : Float.MAX_VALUE;
    return (row, column, addend) -> {
      double sum = floats.apply(row, column, addend);
      return Double.isNaN(sum) ? 0 : Math.max(-limit, Math.min(limit, sum));
    };
  }

  private static DotProduct integers(Instruction in, MatrixElement factor) {
    boolean differs = factor == MatrixElement.B1 && in.choice(".xor", ".and").equals(".xor");
    if (factor == MatrixElement.B1) {
      in.choice(".popc");
    }
    boolean saturates = in.flag(".satfinite");
    return (row, column, addend) -> {
      double sum = addend;
      for (int i = 0; i < row.length; i++) {
        sum += differs ? Math.abs(row[i] - column[i]) : row[i] * column[i];
      }
      return saturates ? Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, sum)) : sum;
    };
  }

  private static DotProduct doubles(Rounding rounding) {
    return (row, column, addend) -> {
      double sum = addend;
      for (int i = 0; i < row.length; i++) {
        sum =
            rounding == Rounding.NEAREST
                ? Math.fma(row[i], column[i], sum)
                : FloatFormat.DOUBLE.decode(
                    FloatFormat.DOUBLE.encode(
                        Exact.fma(row[i], column[i], sum, rounding), rounding));
      }
      return sum;
    };
  }

  /** {@code m8n8k4} of halves, which the hardware runs on its ordinary float units. */
  static DotProduct singles() {
    return (row, column, addend) -> {
      float sum = 0;
      for (int i = 0; i < row.length; i++) {
        sum = Math.fma((float) row[i], (float) column[i], sum);
      }
      return sum + (float) addend;
    };
  }

  /** The low and the high halves of the registers are two products of halves. C is added last. */
  private static DotProduct bytes(MatrixElement result) {
    return (row, column, addend) -> {
      double[] left = new double[row.length];
      double[] right = new double[row.length];
      for (int i = 0; i < row.length; i++) {
        int place = (i & 2) * row.length / 4 + i / 4 * 2 + (i & 1);
        left[place] = row[i];
        right[place] = column[i];
      }
      return steps(left, right, 0, MatrixElement.F16, result, row.length / 2) + addend;
    };
  }

  private static double steps(
      double[] row,
      double[] column,
      double addend,
      MatrixElement factor,
      MatrixElement result,
      int width) {
    double sum = addend;
    for (int first = 0; first < row.length; first += width) {
      double exact =
          fused(row, column, first, Math.min(row.length, first + width), sum, factor, result);
      if (result == MatrixElement.F16) {
        sum = FloatFormat.HALF.decode(FloatFormat.HALF.encode(exact));
      } else {
        Rounding rounding = Math.abs(exact) < 0x1p128 ? Rounding.ZERO : Rounding.NEAREST;
        sum = FloatFormat.SINGLE.decode(FloatFormat.SINGLE.encode(exact, rounding));
      }
    }
    return sum;
  }

  /**
   * Sums products as the hardware does. Each term is aligned to the greatest exponent and
   * truncated. That exponent is taken before the products are normalized.
   */
  private static double fused(
      double[] row,
      double[] column,
      int from,
      int to,
      double addend,
      MatrixElement factor,
      MatrixElement result) {
    double plain = addend;
    int greatest = addend == 0 ? 2 * Float.MIN_EXPONENT : exponent(addend, result);
    for (int i = from; i < to; i++) {
      double product = row[i] * column[i];
      plain += product;
      if (product != 0) {
        greatest = Math.max(greatest, exponent(row[i], factor) + exponent(column[i], factor));
      }
    }
    if (!Double.isFinite(plain)) {
      return plain;
    }
    double scale = Math.scalb(1.0, FRACTION_BITS - greatest);
    long sum = (long) (addend * scale);
    for (int i = from; i < to; i++) {
      sum += (long) (row[i] * column[i] * scale);
    }
    return (double) sum / scale;
  }

  private static int exponent(double value, MatrixElement element) {
    return Math.max(Math.getExponent(value), element.leastExponent());
  }

  /** D, from A, the transpose of B, and C. All are row by row. */
  static long[] multiply(
      double[] a, double[] b, double[] c, int k, DotProduct dot, MatrixElement result) {
    int columns = b.length / k;
    long[] d = new long[c.length];
    for (int j = 0; j < columns; j++) {
      double[] column = Arrays.copyOfRange(b, j * k, (j + 1) * k);
      for (int i = 0; i < a.length / k; i++) {
        double[] row = Arrays.copyOfRange(a, i * k, (i + 1) * k);
        d[i * columns + j] = result.encode(dot.apply(row, column, c[i * columns + j]));
      }
    }
    return d;
  }
}
