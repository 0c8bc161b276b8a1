package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.Exact;
import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.floats.Rounding;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongPredicate;

/**
 * Floating-point arithmetic. A sum, product, quotient or root that is computed as a double and then
 * rounded to nearest in a narrower format is correctly rounded, so that case needs no exact
 * arithmetic. The approximate instructions are as good as their format allows.
 */
final class FloatInstructions {
  private FloatInstructions() {}

  static Step decode(Instruction in) {
    return switch (in.opcode()) {
      case "add", "sub", "mul" -> sumOrProduct(in);
      case "fma", "mad" -> multiplyAdd(in);
      case "div", "rcp", "sqrt" -> quotientOrRoot(in);
      case "min", "max" -> extreme(in);
      case "abs", "neg" -> {
        Type type = in.type(Type.FLOATS);
        FloatMode mode = FloatMode.of(in, type);
        long sign = type.format().signBit();
        yield in.opcode().equals("abs")
            ? in.unary(type, type, a -> mode.flushed(a) & ~sign)
            : in.unary(type, type, a -> mode.flushed(a) ^ sign);
      }
      case "copysign" -> {
        Type type = in.type(Type.F32, Type.F64);
        long sign = type.format().signBit();
        yield in.binary(type, (a, b) -> (a & sign) | (b & ~sign));
      }
      case "testp" -> classify(in);
      default -> approximate(in);
    };
  }

  private static Step sumOrProduct(Instruction in) {
    Type type = in.type(Type.FLOATS);
    FloatMode mode = FloatMode.of(in, type).clamping(in);
    Rounding rounding = FloatMode.rounding(in, "");
    boolean product = in.opcode().equals("mul");
    double sign = in.opcode().equals("sub") ? -1 : 1;
    if (rounding == null || rounding == Rounding.NEAREST) {
      return product
          ? in.binary(type, (a, b) -> mode.write(mode.read(a) * mode.read(b)))
          : in.binary(type, (a, b) -> mode.write(mode.read(a) + sign * mode.read(b)));
    }
    return in.binary(
        type,
        (a, b) ->
            mode.write(
                product
                    ? Exact.product(mode.read(a), mode.read(b))
                    : Exact.fma(sign, mode.read(b), mode.read(a), rounding),
                rounding));
  }

  private static Step multiplyAdd(Instruction in) {
    Type type = in.type(Type.FLOATS);
    FloatMode mode = FloatMode.of(in, type).clamping(in);
    Rounding given = FloatMode.rounding(in, "");
    if (given == null && in.opcode().equals("fma")) {
      throw in.error("needs a rounding modifier");
    }
    if (given == null && type == Type.F32 && in.program().target().isFirstGeneration()) {
      // The product keeps its exponent but is cut to a float's 23 bits of fraction.
      return in.ternary(
          type,
          (a, b, c) -> {
            long product = Double.doubleToRawLongBits(mode.read(a) * mode.read(b));
            return mode.write(Double.longBitsToDouble(product & (-1L << 29)) + mode.read(c));
          });
    }
    Rounding rounding = given == null ? Rounding.NEAREST : given;
    if (rounding == Rounding.NEAREST && type == Type.F64) {
      return in.ternary(
          type, (a, b, c) -> mode.write(Math.fma(mode.read(a), mode.read(b), mode.read(c))));
    }
    if (rounding == Rounding.NEAREST && type == Type.F32) {
      return in.ternary(
          type,
          (a, b, c) ->
              mode.write(
                  Math.fma((float) mode.read(a), (float) mode.read(b), (float) mode.read(c))));
    }
    return in.ternary(
        type,
        (a, b, c) ->
            mode.write(Exact.fma(mode.read(a), mode.read(b), mode.read(c), rounding), rounding));
  }

  private static Step quotientOrRoot(Instruction in) {
    Type type = in.type(Type.F32, Type.F64);
    boolean division = in.opcode().equals("div");
    String accuracy = division ? in.option(".approx", ".full") : in.option(".approx");
    Rounding rounding = accuracy.isEmpty() ? FloatMode.rounding(in, "") : Rounding.NEAREST;
    if (rounding == null) {
      throw in.error("needs .approx or a rounding modifier");
    }
    FloatMode mode = accuracy.isEmpty() ? FloatMode.of(in, type) : approximateMode(in, type);
    boolean nearest = rounding == Rounding.NEAREST;
    if (in.opcode().equals("sqrt")) {
      return nearest
          ? in.unary(type, type, a -> mode.write(Math.sqrt(mode.read(a))))
          : in.unary(type, type, a -> mode.write(Exact.root(mode.read(a)), rounding));
    }
    LongBinaryOperator divide =
        nearest
            ? (a, b) -> mode.write(mode.read(a) / mode.read(b))
            : (a, b) -> mode.write(Exact.quotient(mode.read(a), mode.read(b)), rounding);
    if (!division) {
      long one = type.format().encode(1);
      return in.unary(type, type, a -> divide.applyAsLong(one, a));
    }
    if (!accuracy.equals(".approx")) {
      return in.binary(type, divide);
    }
    // div.approx multiplies by a reciprocal, which is zero for the largest divisors.
    return in.binary(
        type,
        (a, b) ->
            Math.abs(mode.read(b)) > 0x1p126
                ? mode.write(mode.read(a) * Math.copySign(0, mode.read(b)))
                : divide.applyAsLong(a, b));
  }

  private static Step approximate(Instruction in) {
    in.choice(".approx");
    Type type =
        switch (in.opcode()) {
          case "rsqrt" -> in.type(Type.F32, Type.F64);
          case "ex2", "tanh" -> in.type(Type.F32, Type.F16, Type.F16X2, Type.BF16, Type.BF16X2);
          default -> in.type(Type.F32);
        };
    DoubleUnaryOperator function =
        switch (in.opcode()) {
          case "rsqrt" -> x -> 1 / Math.sqrt(x);
          case "sin" -> StrictMath::sin;
          case "cos" -> StrictMath::cos;
          case "lg2" -> x -> StrictMath.log(x) / StrictMath.log(2);
          case "ex2" -> x -> StrictMath.pow(2, x);
          default -> StrictMath::tanh;
        };
    FloatMode mode = approximateMode(in, type);
    return in.unary(type, type, a -> mode.write(function.applyAsDouble(mode.read(a))));
  }

  /** Only the approximate instructions can flush doubles. */
  private static FloatMode approximateMode(Instruction in, Type type) {
    return new FloatMode(type.format(), FloatMode.flushes(in, type), false, false);
  }

  private static Step extreme(Instruction in) {
    Type type = in.type(Type.FLOATS);
    FloatMode mode = FloatMode.of(in, type);
    boolean least = in.opcode().equals("min");
    boolean propagatesNan = type != Type.F64 && in.flag(".NaN");
    boolean xorSign = in.flag(".xorsign");
    long dropped = in.flag(".abs") ? type.format().signBit() : 0;
    LongBinaryOperator choose =
        (a, b) -> {
          double x = mode.read(a & ~dropped);
          double y = mode.read(b & ~dropped);
          double chosen = least ? Math.min(x, y) : Math.max(x, y);
          if (Double.isNaN(chosen) && !propagatesNan) {
            chosen = Double.isNaN(x) ? y : x;
          }
          return mode.write(chosen) | (xorSign && !Double.isNaN(chosen) ? (a ^ b) & dropped : 0);
        };
    return type == Type.F32 && in.operandsLeft() == 4
        ? in.ternary(type, (a, b, c) -> choose.applyAsLong(choose.applyAsLong(a, b), c))
        : in.binary(type, choose);
  }

  private static Step classify(Instruction in) {
    String property =
        in.choice(".finite", ".infinite", ".number", ".notanumber", ".normal", ".subnormal");
    Type type = in.type(Type.F32, Type.F64);
    FloatFormat format = type.format();
    LongPredicate test =
        switch (property) {
          case ".finite" -> a -> Double.isFinite(format.decode(a));
          case ".infinite" -> a -> Double.isInfinite(format.decode(a));
          case ".number" -> a -> !Double.isNaN(format.decode(a));
          case ".notanumber" -> a -> Double.isNaN(format.decode(a));
          // PTX counts the zeros as normal.
          case ".normal" -> a -> Double.isFinite(format.decode(a)) && !format.isSubnormal(a);
          default -> format::isSubnormal;
        };
    return in.unary(Type.PRED, type, a -> test.test(a) ? 1 : 0);
  }
}
