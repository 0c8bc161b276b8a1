package dev.jtblgen.codegen.internal.intrinsics;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fixed-point and saturating arithmetic, and the rarer conversions. All work on whole vectors. */
final class ArithmeticIntrinsics {
  /** The widest operand. The expansions compute in twice the width, which must still compile. */
  private static final int WIDEST = 512;

  private final IntrinsicCall call;
  private final IrBuilder builder;
  private final Type type;

  ArithmeticIntrinsics(IntrinsicCall call) {
    this.call = call;
    this.builder = call.builder;
    this.type = call.type();
  }

  /** Null for an intrinsic of another kind. */
  @Nullable Value expand(String name) {
    boolean isSigned = name.startsWith("s");
    return switch (name) {
      case "smul.fix", "umul.fix", "sdiv.fix", "udiv.fix" ->
          builder.resize(fixedPoint(name.contains("mul"), isSigned), type, false);
      case "smul.fix.sat", "umul.fix.sat", "sdiv.fix.sat", "udiv.fix.sat" ->
          saturate(fixedPoint(name.contains("mul"), isSigned), isSigned);
      case "sshl.sat", "ushl.sat" -> saturatingShift(isSigned);
      case "clmul" -> carrylessProduct();
      case "canonicalize" -> canonicalize();
      case "convert.from.fp16" -> {
        Value half = builder.cast(Opcode.BITCAST, call.argument(0), Type.HALF);
        yield type == Type.HALF ? half : builder.cast(Opcode.FPEXT, half, type);
      }
      case "convert.to.fp16" -> {
        Value wide = call.argument(0);
        yield builder.cast(
            Opcode.BITCAST,
            wide.type() == Type.HALF ? wide : builder.cast(Opcode.FPTRUNC, wide, Type.HALF),
            type);
      }
      case "fptrunc.round" -> roundTowards(call.text(1));
      default -> null;
    };
  }

  private int bits() {
    if (call.bits(type) > WIDEST) {
      throw call.refuse("this intrinsic takes integers of at most " + WIDEST + " bits");
    }
    return call.bits(type);
  }

  private static Constant integer(Type shape, BigInteger value) {
    return Constant.splat(shape, new Constant.Int((Type.Int) shape.scalar(), value));
  }

  /** The greatest number of the result's type, as a constant of another. */
  private Constant greatest(Type shape, boolean isSigned) {
    return integer(
        shape, BigInteger.ONE.shiftLeft(bits() - (isSigned ? 1 : 0)).subtract(BigInteger.ONE));
  }

  private Constant least(Type shape) {
    return integer(shape, BigInteger.ONE.shiftLeft(bits() - 1).negate());
  }

  /** The result in twice the width, rounded down as llc rounds it. */
  private Value fixedPoint(boolean multiplies, boolean isSigned) {
    Type wide = Types.withScalar(type, new Type.Int(2 * bits()));
    Value left = builder.resize(call.argument(0, type), wide, isSigned);
    Value right = builder.resize(call.argument(1, type), wide, isSigned);
    Value scale = Constant.integer(wide, call.constant(2, 0, bits() - (isSigned ? 1 : 0)));
    if (multiplies) {
      Value product = builder.binary(Opcode.MUL, left, right);
      return builder.binary(isSigned ? Opcode.ASHR : Opcode.LSHR, product, scale);
    }
    Value dividend = builder.binary(Opcode.SHL, left, scale);
    Value quotient = builder.binary(isSigned ? Opcode.SDIV : Opcode.UDIV, dividend, right);
    if (!isSigned) {
      return quotient;
    }
    Value isInexact =
        builder.compare(Predicate.NE, builder.binary(Opcode.MUL, quotient, right), dividend);
    Value wasRoundedUp =
        builder.binary(Opcode.AND, isInexact, isNegative(builder.binary(Opcode.XOR, left, right)));
    return builder.binary(Opcode.SUB, quotient, builder.resize(wasRoundedUp, wide, false));
  }

  private Value isNegative(Value value) {
    return builder.compare(Predicate.SLT, value, Constant.zero(value.type()));
  }

  private Value saturate(Value wide, boolean isSigned) {
    Value limited =
        call.intrinsic(isSigned ? "smin" : "umin", wide, greatest(wide.type(), isSigned));
    return builder.resize(
        isSigned ? call.intrinsic("smax", limited, least(wide.type())) : limited, type, false);
  }

  private Value saturatingShift(boolean isSigned) {
    Value value = call.argument(0, type);
    Value amount = call.argument(1, type);
    Value limit = greatest(type, isSigned);
    if (isSigned) {
      limit = builder.select(isNegative(value), least(type), limit);
    }
    Value shifted = builder.binary(Opcode.SHL, value, amount);
    Value back = builder.binary(isSigned ? Opcode.ASHR : Opcode.LSHR, shifted, amount);
    return builder.select(builder.compare(Predicate.EQ, back, value), shifted, limit);
  }

  /**
   * Takes every nth bit of each operand. The gaps between those bits are wide enough to hold the
   * carries of an ordinary product, which are then masked off.
   */
  private Value carrylessProduct() {
    int spacing = 1;
    while ((bits() + spacing - 1) / spacing > 1 << spacing) {
      spacing++;
    }
    List<Value> masks = new ArrayList<>();
    List<Value> left = new ArrayList<>();
    List<Value> right = new ArrayList<>();
    for (int first = 0; first < spacing; first++) {
      BigInteger mask = BigInteger.ZERO;
      for (int bit = first; bit < bits(); bit += spacing) {
        mask = mask.setBit(bit);
      }
      masks.add(integer(type, mask));
      left.add(builder.binary(Opcode.AND, call.argument(0, type), masks.get(first)));
      right.add(builder.binary(Opcode.AND, call.argument(1, type), masks.get(first)));
    }
    Value result = Constant.zero(type);
    for (int first = 0; first < spacing; first++) {
      Value sum = Constant.zero(type);
      for (int at = 0; at < spacing; at++) {
        Value other = right.get(Math.floorMod(first - at, spacing));
        sum = builder.binary(Opcode.XOR, sum, builder.binary(Opcode.MUL, left.get(at), other));
      }
      result = builder.binary(Opcode.OR, result, builder.binary(Opcode.AND, sum, masks.get(first)));
    }
    return result;
  }

  private Type.Floating formatOf(Type floats) {
    if (floats.scalar() instanceof Type.Floating format && format.bits() <= Double.SIZE) {
      return format;
    }
    throw call.unsupported();
  }

  private Value bitsOf(Value floats) {
    Type.Int integer = new Type.Int(formatOf(floats.type()).bits());
    return builder.cast(Opcode.BITCAST, floats, Types.withScalar(floats.type(), integer));
  }

  /**
   * Multiplying by 1 applies the denormal mode. An assembler may drop that multiplication, so a NaN
   * is quieted by setting its bit.
   */
  private Value canonicalize() {
    Type.Floating format = formatOf(type);
    Value value = call.argument(0, type);
    Value bits = bitsOf(value);
    Value quiet = Constant.integer(bits.type(), 1L << (format.fractionBits() - 1));
    return builder.select(
        builder.compare(Predicate.FCMP_UNO, value, value),
        builder.cast(Opcode.BITCAST, builder.binary(Opcode.OR, bits, quiet), type),
        builder.binary(Opcode.FMUL, value, Constant.splat(type, Constant.Floating.of(format, 1))));
  }

  /** Rounds to the nearest, and takes the neighbour if that went the wrong way. */
  private Value roundTowards(String mode) {
    Value exact = call.argument(0);
    Value nearest = builder.cast(Opcode.FPTRUNC, exact, type);
    if (mode.equals("round.tonearest")) {
      return nearest;
    }
    Value bits = bitsOf(nearest);
    Value back = builder.cast(Opcode.FPEXT, nearest, exact.type());
    Value isNegative = isNegative(bits);
    Value isAbove = builder.compare(Predicate.FCMP_OGT, back, exact);
    Value isBelow = builder.compare(Predicate.FCMP_OLT, back, exact);
    Value outward = Constant.integer(bits.type(), 1);
    Value inward = Constant.integer(bits.type(), -1);
    Value none = Constant.zero(bits.type());
    Value step =
        switch (mode) {
          case "round.upward" ->
              builder.select(isBelow, builder.select(isNegative, inward, outward), none);
          case "round.downward" ->
              builder.select(isAbove, builder.select(isNegative, outward, inward), none);
          case "round.towardzero" ->
              builder.select(builder.select(isNegative, isBelow, isAbove), inward, none);
          default -> throw call.refuse("the rounding mode '" + mode + "' is not supported");
        };
    return builder.cast(Opcode.BITCAST, builder.binary(Opcode.ADD, bits, step), type);
  }
}
