package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * The {@code .approx} instructions and {@code div.full}. Their results are deliberately off by up
 * to the error that the ISA allows.
 */
final class Approximations {
  private static final long UPPER_WORD = -1L << 32;

  private Approximations() {}

  /** Decodes an instruction whose {@code .approx} modifier has already been consumed. */
  static DecodedInstruction decode(Instruction in) {
    if (in.opcode().equals("div")) {
      return divide(in, false);
    }
    Type type =
        switch (in.opcode()) {
          case "rcp", "rsqrt" -> in.type(Type.F32, Type.F64);
          case "ex2", "tanh" -> in.type(Type.F32, Type.F16, Type.F16X2, Type.BF16, Type.BF16X2);
          default -> in.type(Type.F32);
        };
    DoubleUnaryOperator function = function(in.opcode());
    FloatFormat format = type.format();
    FloatMode mode = FloatMode.of(in, format, FloatMode.flushes(in, type));
    if (type == Type.F64) {
      return ofDouble(in, mode, function);
    }
    DoubleBinaryOperator bound = bound(in.opcode(), format);
    return in.unary(
        type,
        type,
        a -> {
          double x = mode.read(a);
          double y = function.applyAsDouble(x);
          return mode.write(format.approximate(y, bound.applyAsDouble(x, y), Garbage.of(a)));
        });
  }

  static DecodedInstruction divide(Instruction in, boolean hasFullRange) {
    Type type = in.type(Type.F32);
    FloatMode mode = FloatMode.of(in, type);
    FloatFormat format = type.format();
    return in.binary(
        type,
        (a, b) -> {
          double x = mode.read(a);
          double y = mode.read(b);
          // div.approx multiplies by a reciprocal, which is zero for the largest divisors.
          double quotient =
              !hasFullRange && Math.abs(y) > 0x1p126 ? x * Math.copySign(0, y) : x / y;
          return mode.write(
              format.approximate(quotient, 2 * format.ulp(quotient), Garbage.of(a << 32 | b)));
        });
  }

  private static DecodedInstruction ofDouble(
      Instruction in, FloatMode mode, DoubleUnaryOperator function) {
    if (mode.flushes()) {
      // These forms work on the upper word alone, and give one NaN.
      return in.unary(
          Type.F64,
          Type.F64,
          a -> {
            double x = mode.format().isNaN(a) ? Double.NaN : mode.read(a & UPPER_WORD);
            return mode.flushed(mode.format().encode(function.applyAsDouble(x))) & UPPER_WORD;
          });
    }
    if (in.opcode().equals("rcp")) {
      throw in.error("needs .ftz");
    }
    // The ISA states no bound, so a result with a long fraction is off by its last bit.
    return in.unary(
        Type.F64,
        Type.F64,
        a -> {
          long result = mode.write(function.applyAsDouble(mode.read(a)));
          return mode.withPayload((int) result == 0 ? result : result ^ 1, a, a, a);
        });
  }

  private static DoubleUnaryOperator function(String opcode) {
    return switch (opcode) {
      case "rcp" -> x -> 1 / x;
      case "sqrt" -> Math::sqrt;
      case "rsqrt" -> x -> 1 / Math.sqrt(x);
      case "sin" -> StrictMath::sin;
      case "cos" -> StrictMath::cos;
      case "lg2" -> x -> StrictMath.log(x) / StrictMath.log(2);
      case "ex2" -> x -> StrictMath.pow(2, x);
      default -> StrictMath::tanh;
    };
  }

  /** The greatest absolute error, from the operand and the true result. */
  private static DoubleBinaryOperator bound(String opcode, FloatFormat format) {
    boolean isHalf = format == FloatFormat.HALF;
    if (format != FloatFormat.SINGLE) {
      return opcode.equals("ex2") ? relative(isHalf ? -9.9 : -7) : absolute(isHalf ? -10.987 : -8);
    }
    return switch (opcode) {
      case "rcp" -> (x, y) -> format.ulp(y);
      case "ex2" -> (x, y) -> 2 * format.ulp(y);
      case "sqrt" -> relative(-23);
      case "rsqrt" -> relative(-22.9);
      case "tanh" -> relative(-11);
      case "lg2" -> (x, y) -> 0x1p-22 * Math.max(1, Math.abs(y));
      default -> {
        // Nothing is promised beyond 100 pi, where the error here grows with the angle.
        double near = StrictMath.pow(2, -20.5);
        double far = StrictMath.pow(2, -14.7);
        yield (x, y) ->
            Math.abs(x) <= 2 * Math.PI
                ? near
                : Math.min(1, far * Math.max(1, Math.abs(x) / (100 * Math.PI)));
      }
    };
  }

  private static DoubleBinaryOperator relative(double exponent) {
    double factor = StrictMath.pow(2, exponent);
    return (x, y) -> factor * Math.abs(y);
  }

  private static DoubleBinaryOperator absolute(double exponent) {
    double error = StrictMath.pow(2, exponent);
    return (x, y) -> error;
  }
}
