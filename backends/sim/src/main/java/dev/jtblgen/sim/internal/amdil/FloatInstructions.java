package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.floats.Rounding;
import dev.jtblgen.sim.internal.machine.Garbage;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * The single-precision instructions. They round to nearest even and flush subnormals, and the
 * approximate ones err by as much as OpenCL allows.
 */
final class FloatInstructions {
  static final int ONE = 0x3F800000;

  /** The bits of a device's NaNs are not documented, so the sign and payload are garbage. */
  private static final int NAN = (int) FloatFormat.SINGLE.quietNaN(Garbage.of(0));

  // In units in the last place.
  private static final double QUOTIENT_ERROR = 2.5;
  private static final double FUNCTION_ERROR = 3;

  /** An operation on up to three floats, computed in double precision. */
  @FunctionalInterface
  private interface Operation {
    double apply(double a, double b, double c);
  }

  private final Instruction in;
  private final boolean saturates;

  private FloatInstructions(Instruction in, boolean saturates) {
    this.in = in;
    this.saturates = saturates;
  }

  /** Returns false if the instruction is not one of these. */
  static boolean decode(Instruction in) {
    String plain = in.shape().replaceFirst("_sat$", "");
    return decodeMixed(in)
        || new FloatInstructions(in, !plain.equals(in.shape())).arithmetic(plain);
  }

  static float read(int bits) {
    return Float.intBitsToFloat((int) FloatFormat.SINGLE.flush(bits));
  }

  static int write(double value) {
    return Double.isNaN(value)
        ? NAN
        : (int) FloatFormat.SINGLE.flush(Float.floatToIntBits((float) value));
  }

  /** The instructions that have bits or integers on one side. */
  private static boolean decodeMixed(Instruction in) {
    SourceOperand.Kind kind = SourceOperand.Kind.FLOAT;
    switch (in.shape()) {
      case "abs" -> in.lanewise(1, kind, (a, b, c, d) -> a & Integer.MAX_VALUE);
      case "eq", "ne", "lt", "ge" -> {
        Relation relation = Relation.named(in.shape());
        in.lanewise(2, kind, (a, b, c, d) -> Instruction.truth(relation.holds(read(a), read(b))));
      }
      case "itof" -> in.lanewise(1, SourceOperand.Kind.INTEGER, (a, b, c, d) -> write(a));
      case "utof" ->
          in.lanewise(
              1,
              SourceOperand.Kind.INTEGER,
              (a, b, c, d) -> write((double) Integer.toUnsignedLong(a)));
      case "ftoi" -> in.lanewise(1, kind, (a, b, c, d) -> toInteger(read(a), true));
      case "ftou" -> in.lanewise(1, kind, (a, b, c, d) -> toInteger(read(a), false));
      case "f162f" ->
          in.requireGeneration(5)
              .lanewise(1, kind, (a, b, c, d) -> write(FloatFormat.HALF.decode(a)));
      case "f2f16" -> toHalf(in.warnUnconfirmed(), Rounding.ZERO);
      case "f2f16_near" -> toHalf(in, Rounding.NEAREST);
      case "f2f16_neg_inf" -> toHalf(in, Rounding.DOWN);
      case "f2f16_plus_inf" -> toHalf(in, Rounding.UP);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Truncates. A value that is out of range, or NaN, gives garbage. */
  static int toInteger(double value, boolean signed) {
    boolean fits = signed ? value > -0x1p31 - 1 && value < 0x1p31 : value > -1 && value < 0x1p32;
    return fits ? (int) (long) value : Garbage.word(Double.doubleToLongBits(value));
  }

  private static void toHalf(Instruction in, Rounding rounding) {
    in.requireGeneration(5)
        .lanewise(
            1,
            SourceOperand.Kind.FLOAT,
            (a, b, c, d) -> (int) FloatFormat.HALF.encode(read(a), rounding));
  }

  private boolean arithmetic(String shape) {
    switch (shape) {
      case "mov" -> apply(1, (a, b, c) -> a);
      case "abs" -> apply(1, (a, b, c) -> Math.abs(a));
      case "add" -> apply(2, (a, b, c) -> a + b);
      case "sub" -> apply(2, (a, b, c) -> a - b);
      case "mul_ieee" -> apply(2, (a, b, c) -> a * b);
      case "mad_ieee" -> apply(3, (a, b, c) -> rounded(a * b) + c);
      case "min_ieee" -> apply(2, (a, b, c) -> extreme(Math.min(a, b)));
      case "max_ieee" -> apply(2, (a, b, c) -> extreme(Math.max(a, b)));
      case "mul" -> applyUnconfirmed(2, (a, b, c) -> graphicsProduct(a, b));
      case "mad" -> applyUnconfirmed(3, (a, b, c) -> rounded(graphicsProduct(a, b)) + c);
      case "min" -> applyUnconfirmed(2, (a, b, c) -> extreme(Math.min(a, b)));
      case "max" -> applyUnconfirmed(2, (a, b, c) -> extreme(Math.max(a, b)));
      case "mod_ieee" -> applyUnconfirmed(2, (a, b, c) -> a % b);
      case "fma" -> {
        in.requireAbility(Device.Ability.FMA);
        apply(3, (a, b, c) -> Math.fma((float) a, (float) b, (float) c));
      }
      case "div_zeroop()" -> {
        DoubleBinaryOperator divide = division(in.statement().option(0), Float.MAX_VALUE);
        apply(2, (a, b, c) -> quotient(divide, a, b));
      }
      case "rcp_zeroop()" -> {
        DoubleBinaryOperator divide = division(in.statement().option(0), Float.MAX_VALUE);
        scalar(a -> quotient(divide, 1, a));
      }
      case "round_nearest" -> apply(1, (a, b, c) -> Math.rint(a));
      case "round_z" -> apply(1, (a, b, c) -> Rounding.ZERO.toIntegral(a));
      case "round_neginf", "flr" -> apply(1, (a, b, c) -> Math.floor(a));
      case "round_plusinf" -> apply(1, (a, b, c) -> Math.ceil(a));
      case "frc" -> apply(1, (a, b, c) -> a - Math.floor(a));
      case "sqrt_vec", "rsq_vec", "exp_vec", "log_vec", "sin_vec", "cos_vec" -> {
        DoubleUnaryOperator function = estimate(shape.replace("_vec", ""));
        apply(1, (a, b, c) -> function.applyAsDouble(a));
      }
      case "sqrt", "rsq", "sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "exn", "ln" ->
          scalar(estimate(shape));
      case "dp2_ieee", "dp3_ieee", "dp4_ieee" -> dotProduct(shape.charAt(2) - '0');
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Division whose result for a zero divisor is what a {@code zeroop} option says. */
  static DoubleBinaryOperator division(Token zeroOperation, double greatest) {
    return switch (zeroOperation.text()) {
      case "infinity", "inf_else_max" -> (a, b) -> a / b;
      case "fltmax" -> (a, b) -> b == 0 ? Math.max(-greatest, Math.min(greatest, a / b)) : a / b;
      case "zero" -> (a, b) -> b == 0 ? 0 : a / b;
      default -> throw zeroOperation.error("expected infinity, fltmax, zero or inf_else_max");
    };
  }

  /**
   * What a minimum or maximum gives for a NaN is unconfirmed, so the result is garbage that equals
   * neither operand.
   */
  static double extreme(double result) {
    return Double.isNaN(result) ? Garbage.word(0) : result;
  }

  private static double graphicsProduct(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
  }

  private static double rounded(double value) {
    return read(write(value));
  }

  /** HD4XXX may multiply by the reciprocal, which is flushed to zero for the largest divisors. */
  private double quotient(DoubleBinaryOperator divide, double a, double b) {
    return in.operands().device().generation() == 4 && Math.abs(b) > 0x1p126
        ? a * Math.copySign(0, b)
        : perturb(divide.applyAsDouble(a, b), QUOTIENT_ERROR);
  }

  private static DoubleUnaryOperator estimate(String name) {
    DoubleUnaryOperator function = function(name);
    double error = name.equals("rsq") ? 2 : FUNCTION_ERROR;
    return a -> perturb(function.applyAsDouble(a), error);
  }

  private static double perturb(double value, double ulps) {
    FloatFormat format = FloatFormat.SINGLE;
    long noise = Garbage.of(Double.doubleToLongBits(value));
    return format.approximate(value, ulps * format.ulp(value), noise);
  }

  private static DoubleUnaryOperator function(String name) {
    return switch (name) {
      case "sqrt" -> Math::sqrt;
      case "rsq" -> a -> 1 / Math.sqrt(a);
      case "sin" -> StrictMath::sin;
      case "cos" -> StrictMath::cos;
      case "tan" -> StrictMath::tan;
      case "asin" -> StrictMath::asin;
      case "acos" -> StrictMath::acos;
      case "atan" -> StrictMath::atan;
      case "exp" -> a -> StrictMath.pow(2, a);
      case "log" -> a -> StrictMath.log(a) / StrictMath.log(2);
      case "exn" -> StrictMath::exp;
      default -> StrictMath::log;
    };
  }

  private int result(double value) {
    return write(!saturates ? value : value > 0 ? Math.min(value, 1) : 0);
  }

  private void apply(int sources, Operation operation) {
    in.lanewise(
        sources,
        SourceOperand.Kind.FLOAT,
        (a, b, c, d) -> result(operation.apply(read(a), read(b), read(c))));
  }

  private void applyUnconfirmed(int sources, Operation operation) {
    in.warnUnconfirmed();
    apply(sources, operation);
  }

  private void scalar(DoubleUnaryOperator function) {
    int a = in.inputs(1).get(0).replicated();
    in.output().broadcast((thread, r) -> result(function.applyAsDouble(read(r[a]))));
  }

  private void dotProduct(int length) {
    List<SourceOperand> inputs = in.inputs(2);
    int[] a = inputs.get(0).lanes(length, SourceOperand.Kind.FLOAT);
    int[] b = inputs.get(1).lanes(length, SourceOperand.Kind.FLOAT);
    in.output()
        .broadcast(
            (thread, r) -> {
              double sum = -0.0;
              for (int lane = 0; lane < length; lane++) {
                sum = rounded(sum + rounded(read(r[a[lane]]) * (double) read(r[b[lane]])));
              }
              return result(sum);
            });
  }
}
