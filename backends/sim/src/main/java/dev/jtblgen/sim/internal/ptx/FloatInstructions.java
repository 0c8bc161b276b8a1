package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.Exact;
import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.floats.Rounding;
import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/**
 * Floating-point arithmetic. A sum, product, quotient or root that is computed as a double and then
 * rounded to nearest in a narrower format is correctly rounded, so that case needs no exact
 * arithmetic.
 */
final class FloatInstructions {
  private FloatInstructions() {}

  static DecodedInstruction decode(Instruction in) {
    if (in.has(".f32"::equals) && in.has(text -> text.equals(".f16") || text.equals(".bf16"))) {
      return mixedPrecision(in);
    }
    return switch (in.opcode()) {
      case "add", "sub", "mul" -> sumOrProduct(in);
      case "fma", "mad" -> multiplyAdd(in);
      case "div", "rcp", "sqrt" ->
          in.flag(".approx")
              ? Approximations.decode(in)
              : in.opcode().equals("div") && in.flag(".full")
                  ? Approximations.divide(in, true)
                  : quotientOrRoot(in);
      case "min", "max" -> extreme(in);
      case "abs", "neg" -> changeSign(in);
      case "copysign" -> {
        Type type = in.type(Type.F32, Type.F64);
        long sign = type.format().signBit();
        yield in.binary(type, (a, b) -> (a & sign) | (b & ~sign));
      }
      case "testp" -> classify(in);
      default -> {
        in.choice(".approx");
        yield Approximations.decode(in);
      }
    };
  }

  /**
   * A sum or a fused product whose last operand and result are singles, and whose others are
   * halves.
   */
  private static DecodedInstruction mixedPrecision(Instruction in) {
    if (!List.of("add", "sub", "fma").contains(in.opcode())) {
      throw in.unsupported("cannot mix types");
    }
    Type wide = in.type(Type.F32);
    Type half = in.type(Type.F16, Type.BF16);
    FloatMode mode = FloatMode.of(in, wide).clamping(in);
    Rounding rounding = FloatMode.optionalRounding(in);
    double sign = in.opcode().equals("sub") ? -1 : 1;
    Instruction.Ternary fused =
        (a, b, c) ->
            mode.write(
                Exact.fma(
                    half.format().decode(a),
                    half.format().decode(b),
                    sign * mode.read(c),
                    rounding),
                rounding);
    long one = half.format().encode(1);
    return in.opcode().equals("fma")
        ? in.ternary(wide, half, half, wide, fused)
        : in.binary(wide, half, wide, (a, c) -> fused.apply(a, one, c));
  }

  /** Unlike IEEE 754's operations, these do not change just the sign of a NaN. */
  private static DecodedInstruction changeSign(Instruction in) {
    Type type = in.type(Type.FLOATS);
    FloatMode mode = FloatMode.of(in, type);
    FloatFormat format = type.format();
    boolean negates = in.opcode().equals("neg");
    return in.unary(
        type,
        type,
        a -> {
          if (format.isNaN(a)) {
            return type == Type.F64 && !negates ? a : format.quietNaN(Garbage.of(a));
          }
          return negates ? mode.flushed(a) ^ format.signBit() : mode.flushed(a) & ~format.signBit();
        });
  }

  // These three shapes keep the payload of a double's NaN.

  private static DecodedInstruction unary(
      Instruction in, Type type, FloatMode mode, LongUnaryOperator compute) {
    return in.unary(type, type, a -> mode.withPayload(compute.applyAsLong(a), a, a, a));
  }

  private static DecodedInstruction binary(
      Instruction in, Type type, FloatMode mode, LongBinaryOperator compute) {
    return in.binary(type, (a, b) -> mode.withPayload(compute.applyAsLong(a, b), a, b, b));
  }

  private static DecodedInstruction ternary(
      Instruction in, Type type, FloatMode mode, Instruction.Ternary compute) {
    return in.ternary(type, (a, b, c) -> mode.withPayload(compute.apply(a, b, c), a, b, c));
  }

  private static DecodedInstruction sumOrProduct(Instruction in) {
    Type type = in.type(Type.FLOATS);
    FloatMode mode = FloatMode.of(in, type).clamping(in);
    Rounding rounding = FloatMode.optionalRounding(in);
    boolean product = in.opcode().equals("mul");
    double sign = in.opcode().equals("sub") ? -1 : 1;
    if (rounding == Rounding.NEAREST) {
      return product
          ? binary(in, type, mode, (a, b) -> mode.write(mode.read(a) * mode.read(b)))
          : binary(in, type, mode, (a, b) -> mode.write(mode.read(a) + sign * mode.read(b)));
    }
    return binary(
        in,
        type,
        mode,
        (a, b) ->
            mode.write(
                product
                    ? Exact.product(mode.read(a), mode.read(b))
                    : Exact.fma(sign, mode.read(b), mode.read(a), rounding),
                rounding));
  }

  private static DecodedInstruction multiplyAdd(Instruction in) {
    Type type = in.type(Type.FLOATS);
    FloatMode mode = FloatMode.of(in, type).clamping(in);
    Rounding given = FloatMode.rounding(in, "");
    if (given == null && in.opcode().equals("fma")) {
      throw in.error("needs a rounding modifier");
    }
    if (given == null && type == Type.F32 && in.program().target().isFirstGeneration()) {
      // The product keeps its exponent but is cut to a float's 23 bits of fraction.
      return ternary(
          in,
          type,
          mode,
          (a, b, c) -> {
            long product = Double.doubleToRawLongBits(mode.read(a) * mode.read(b));
            return mode.write(Double.longBitsToDouble(product & (-1L << 29)) + mode.read(c));
          });
    }
    Rounding rounding = given == null ? Rounding.NEAREST : given;
    if (rounding == Rounding.NEAREST && type == Type.F64) {
      return ternary(
          in,
          type,
          mode,
          (a, b, c) -> mode.write(Math.fma(mode.read(a), mode.read(b), mode.read(c))));
    }
    if (rounding == Rounding.NEAREST && type == Type.F32) {
      return ternary(
          in,
          type,
          mode,
          (a, b, c) ->
              mode.write(
                  Math.fma((float) mode.read(a), (float) mode.read(b), (float) mode.read(c))));
    }
    return ternary(
        in,
        type,
        mode,
        (a, b, c) ->
            mode.write(Exact.fma(mode.read(a), mode.read(b), mode.read(c), rounding), rounding));
  }

  private static DecodedInstruction quotientOrRoot(Instruction in) {
    Type type = in.type(Type.F32, Type.F64);
    Rounding rounding = FloatMode.rounding(in, "");
    if (rounding == null) {
      throw in.error("needs .approx or a rounding modifier");
    }
    FloatMode mode = FloatMode.of(in, type);
    boolean nearest = rounding == Rounding.NEAREST;
    if (in.opcode().equals("sqrt")) {
      return nearest
          ? unary(in, type, mode, a -> mode.write(Math.sqrt(mode.read(a))))
          : unary(in, type, mode, a -> mode.write(Exact.root(mode.read(a)), rounding));
    }
    LongBinaryOperator divide =
        nearest
            ? (a, b) -> mode.write(mode.read(a) / mode.read(b))
            : (a, b) -> mode.write(Exact.quotient(mode.read(a), mode.read(b)), rounding);
    long one = type.format().encode(1);
    return in.opcode().equals("div")
        ? binary(in, type, mode, divide)
        : unary(in, type, mode, a -> divide.applyAsLong(one, a));
  }

  private static DecodedInstruction extreme(Instruction in) {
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
          double chosen = FloatMode.extreme(x, y, least, propagatesNan);
          if (Double.isNaN(chosen)) {
            return propagatesNan ? type.format().encode(chosen) : mode.nan();
          }
          return mode.write(chosen) | (xorSign ? (a ^ b) & dropped : 0);
        };
    return type == Type.F32 && in.operandsLeft() == 4
        ? in.ternary(type, (a, b, c) -> choose.applyAsLong(choose.applyAsLong(a, b), c))
        : binary(in, type, mode, choose);
  }

  private static DecodedInstruction classify(Instruction in) {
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
