package dev.jtblgen.verify.internal.logic;

import static dev.jtblgen.mc.select.Condition.SETULT;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Says which operands an operation is defined for, and which results it allows. These are the
 * symbolic forms of {@link Operation#isDefined} and {@link Operation#allows}.
 */
public final class AllowedResults {
  private static final List<Condition> WITHOUT_PREFIX =
      List.of(
          Condition.SETEQ,
          Condition.SETNE,
          Condition.SETLT,
          Condition.SETLE,
          Condition.SETGT,
          Condition.SETGE);

  private AllowedResults() {}

  /** Whether the operands are in the operation's domain, in every lane. */
  public static Expr isDefined(Operation operation, ValueType type, List<Expr> operands) {
    Expr first = operands.get(0);
    int lanes = first.type().lanes();
    return switch (operation) {
      case EXTRACT_ELEMENT -> isBelow(operands.get(1), 2);
      case EXTRACT_VECTOR_ELT -> isBelow(operands.get(1), lanes);
      case INSERT_VECTOR_ELT -> isBelow(operands.get(2), lanes);
      default ->
          IntStream.range(0, type.lanes())
              .mapToObj(
                  at ->
                      operation == Operation.VECTOR_SHUFFLE
                          ? isBelow(Lowering.digit(operands.get(1), at), lanes)
                          : isDefinedLane(operation, type.element(), Lowering.lanes(operands, at)))
              .reduce(first.pool().truth(true), Expr::and);
    };
  }

  private static Expr isDefinedLane(Operation operation, ValueType type, List<Expr> operands) {
    Expr left = operands.get(0);
    Expr right = operands.get(Math.min(1, operands.size() - 1));
    ExprPool pool = left.pool();
    return switch (operation) {
      case SHL, SRL, SRA -> isBelow(right, left.width());
      case UDIV, UREM -> right.isNotZero();
      case SDIV, SREM ->
          right
              .isNotZero()
              .and(
                  left.isEqualTo(left.powerOfTwo(left.width() - 1)).and(right.isEqualTo(-1)).not());
      case FP_TO_SINT -> fitsInteger(left, type.bits() - 1, true);
      case FP_TO_UINT -> fitsInteger(left, type.bits(), false);
      case SETCC ->
          left.type().isFloat()
                  && WITHOUT_PREFIX.stream()
                      .anyMatch(it -> operands.get(2).equals(pool.constant(it.asValue())))
              ? FloatFormat.isNaN(left).or(FloatFormat.isNaN(right)).not()
              : pool.truth(true);
      default -> pool.truth(true);
    };
  }

  private static Expr isBelow(Expr number, int limit) {
    Expr wide = number.unsigned(Math.max(number.width(), Short.SIZE));
    return wide.compare(SETULT, wide.like(limit));
  }

  /** Floats of one sign are ordered as their bits are, so no arithmetic is needed. */
  private static Expr fitsInteger(Expr value, int magnitudeBits, boolean isSigned) {
    FloatFormat format = FloatFormat.of(value.type());
    BigInteger above = format.infinity();
    BigInteger below = above;
    if (magnitudeBits <= format.bias()) {
      above = format.powerOfTwo(magnitudeBits);
      // The least integer is -2^n, and a float less than 1 below that is truncated to it.
      below =
          above.add(BigInteger.ONE.shiftLeft(Math.max(0, format.fractionBits() - magnitudeBits)));
    }
    Expr magnitude = value.unsigned(value.width() - 1);
    ExprPool pool = value.pool();
    Expr negative =
        pool.constant(new BitValue(magnitude.type(), isSigned ? below : format.powerOfTwo(0)));
    Expr positive = pool.constant(new BitValue(magnitude.type(), above));
    return magnitude.compare(SETULT, value.sign().select(negative, positive));
  }

  /** Whether any NaN may stand for a NaN that the operation gives. */
  public static boolean computesFloat(Operation operation) {
    return switch (operation) {
      case FADD, FSUB, FMUL, FDIV, FMA, FREM, FSQRT, FP_EXTEND, FP_ROUND -> true;
      case FCEIL, FFLOOR, FRINT, FROUND, FTRUNC, FMAXIMUM, FMINIMUM, FMAXNUM, FMINNUM -> true;
      default -> false;
    };
  }

  /** Whether a correct machine may give {@code result}, for operands in the domain. */
  public static Expr allows(Operation operation, Expr result, List<Expr> operands) {
    ValueType type = result.type();
    ExprPool pool = result.pool();
    if (operation != Operation.ANY_EXTEND && !computesFloat(operation)) {
      return result.isEqualTo(pool.apply(operation, type, operands));
    }
    if (type.isVector()) {
      return IntStream.range(0, type.lanes())
          .mapToObj(at -> allows(operation, result.lane(at), Lowering.lanes(operands, at)))
          .reduce(pool.truth(true), Expr::and);
    }
    Expr left = operands.get(0);
    if (operation == Operation.ANY_EXTEND) {
      return result.unsigned(left.width()).isEqualTo(left);
    }
    Expr allowed = isSameOrBothNaN(result, pool.apply(operation, type, operands));
    if (operation != Operation.FMAXNUM && operation != Operation.FMINNUM) {
      return allowed;
    }
    Expr right = operands.get(1);
    Expr areZeros = FloatFormat.isZero(left).and(FloatFormat.isZero(right));
    Expr signals = FloatFormat.isSignaling(left).or(FloatFormat.isSignaling(right));
    return allowed
        .or(areZeros.and(result.isEqualTo(left).or(result.isEqualTo(right))))
        .or(signals.and(FloatFormat.isNaN(result)));
  }

  public static Expr isSameOrBothNaN(Expr first, Expr second) {
    return IntStream.range(0, first.type().lanes())
        .mapToObj(
            at ->
                first
                    .lane(at)
                    .isEqualTo(second.lane(at))
                    .or(FloatFormat.isNaN(first.lane(at)).and(FloatFormat.isNaN(second.lane(at)))))
        .reduce(first.pool().truth(true), Expr::and);
  }

  private static Expr isQuiet(Expr value) {
    return IntStream.range(0, value.type().isFloat() ? value.type().lanes() : 0)
        .mapToObj(at -> FloatFormat.isSignaling(value.lane(at)).not())
        .reduce(value.pool().truth(true), Expr::and);
  }

  /**
   * Any result that a correct machine may give, except a signaling NaN, which IEEE 754's arithmetic
   * never gives. The same operation on the same operands gives the same result.
   */
  public static Expr anyResult(Operation operation, ValueType type, List<Expr> operands) {
    ExprPool pool = operands.get(0).pool();
    Expr usual = pool.apply(operation, type, operands);
    Expr other = pool.variable("#" + operation + operands.stream().map(Expr::id).toList(), type);
    if (operation == Operation.ANY_EXTEND && !type.isVector()) {
      int width = operands.get(0).width();
      return pool.join(List.of(operands.get(0), other.unsigned(type.bits() - width)));
    }
    Expr isOpen = isDefined(operation, type, operands).not();
    if (operation == Operation.ANY_EXTEND || computesFloat(operation)) {
      isOpen = isOpen.or(allows(operation, other, operands).and(isQuiet(other)));
    }
    return isOpen.select(other, usual);
  }
}
