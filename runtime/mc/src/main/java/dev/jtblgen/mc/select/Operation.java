package dev.jtblgen.mc.select;

import static dev.jtblgen.mc.select.Traits.ALL_ONES;
import static dev.jtblgen.mc.select.Traits.ASSOCIATES;
import static dev.jtblgen.mc.select.Traits.ATOMIC;
import static dev.jtblgen.mc.select.Traits.CANCELS;
import static dev.jtblgen.mc.select.Traits.COMMUTES;
import static dev.jtblgen.mc.select.Traits.DIVIDES;
import static dev.jtblgen.mc.select.Traits.EFFECTS;
import static dev.jtblgen.mc.select.Traits.FLOAT;
import static dev.jtblgen.mc.select.Traits.GREATEST;
import static dev.jtblgen.mc.select.Traits.IDEMPOTENT;
import static dev.jtblgen.mc.select.Traits.INTEGER;
import static dev.jtblgen.mc.select.Traits.LEAF;
import static dev.jtblgen.mc.select.Traits.LEAST;
import static dev.jtblgen.mc.select.Traits.MOVES;
import static dev.jtblgen.mc.select.Traits.NONE;
import static dev.jtblgen.mc.select.Traits.ONE;
import static dev.jtblgen.mc.select.Traits.READS;
import static dev.jtblgen.mc.select.Traits.SHIFTS;
import static dev.jtblgen.mc.select.Traits.WRITES;
import static dev.jtblgen.mc.select.Traits.ZERO;

import dev.jtblgen.mc.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link Node} computes: the one table of the generic operations, with their properties and
 * their values on bits. Each is a {@code GenericNode} of {@code TargetSelectionDAG.td}, which
 * documents its operands. The order of the constants means nothing.
 */
public enum Operation {
  // Leaves.
  BASIC_BLOCK(LEAF),
  CONDCODE(LEAF),
  CONSTANT(LEAF),
  CONSTANT_FP(LEAF),
  GLOBAL_ADDRESS(LEAF),
  /** A reserved register, such as the stack pointer. No pattern names it. */
  REGISTER(LEAF),
  VALUETYPE(LEAF),

  // Integers. A row with three arguments also gives the identity and the absorbing element.
  ABS(INTEGER),
  ADD(INTEGER | COMMUTES | ASSOCIATES, ZERO, NONE),
  AND(INTEGER | COMMUTES | ASSOCIATES | IDEMPOTENT, ALL_ONES, ZERO),
  BITREVERSE(INTEGER),
  BSWAP(INTEGER),
  CTLZ(INTEGER),
  CTPOP(INTEGER),
  CTTZ(INTEGER),
  FSHL(INTEGER),
  FSHR(INTEGER),
  MUL(INTEGER | COMMUTES | ASSOCIATES, ONE, ZERO),
  MULHS(INTEGER | COMMUTES, NONE, ZERO),
  MULHU(INTEGER | COMMUTES, NONE, ZERO),
  OR(INTEGER | COMMUTES | ASSOCIATES | IDEMPOTENT, ZERO, ALL_ONES),
  ROTL(INTEGER, ZERO, NONE),
  ROTR(INTEGER, ZERO, NONE),
  SADDSAT(INTEGER | COMMUTES, ZERO, NONE),
  SDIV(INTEGER | DIVIDES, ONE, NONE),
  SHL(INTEGER | SHIFTS, ZERO, NONE),
  SMAX(INTEGER | COMMUTES | ASSOCIATES | IDEMPOTENT, LEAST, GREATEST),
  SMIN(INTEGER | COMMUTES | ASSOCIATES | IDEMPOTENT, GREATEST, LEAST),
  SRA(INTEGER | SHIFTS, ZERO, NONE),
  SREM(INTEGER | DIVIDES),
  SRL(INTEGER | SHIFTS, ZERO, NONE),
  SSUBSAT(INTEGER | CANCELS, ZERO, NONE),
  SUB(INTEGER | CANCELS, ZERO, NONE),
  UADDSAT(INTEGER | COMMUTES | ASSOCIATES, ZERO, ALL_ONES),
  UDIV(INTEGER | DIVIDES, ONE, NONE),
  UMAX(INTEGER | COMMUTES | ASSOCIATES | IDEMPOTENT, ZERO, ALL_ONES),
  UMIN(INTEGER | COMMUTES | ASSOCIATES | IDEMPOTENT, ALL_ONES, ZERO),
  UREM(INTEGER | DIVIDES),
  USUBSAT(INTEGER | CANCELS, ZERO, NONE),
  XOR(INTEGER | COMMUTES | ASSOCIATES | CANCELS, ZERO, NONE),

  // Floating point.
  FABS(FLOAT),
  FADD(FLOAT | COMMUTES),
  FCEIL(FLOAT),
  FCOPYSIGN(FLOAT),
  FDIV(FLOAT),
  FFLOOR(FLOAT),
  FMA(FLOAT | COMMUTES),
  FMAXIMUM(FLOAT | COMMUTES),
  FMAXNUM(FLOAT | COMMUTES),
  FMINIMUM(FLOAT | COMMUTES),
  FMINNUM(FLOAT | COMMUTES),
  FMUL(FLOAT | COMMUTES),
  FNEG(FLOAT),
  FREM(FLOAT),
  FRINT(FLOAT),
  FROUND(FLOAT),
  FSQRT(FLOAT),
  FSUB(FLOAT),
  FTRUNC(FLOAT),

  // Choices.
  SELECT(INTEGER),
  SETCC(INTEGER | FLOAT),

  // Vectors.
  BUILD_VECTOR(MOVES),
  EXTRACT_VECTOR_ELT(MOVES),
  INSERT_VECTOR_ELT(MOVES),
  SPLAT_VECTOR(MOVES),
  VECTOR_SHUFFLE(MOVES),
  VSELECT(INTEGER),

  // Conversions.
  ANY_EXTEND(INTEGER),
  BITCAST(MOVES),
  BUILD_PAIR(MOVES),
  EXTRACT_ELEMENT(MOVES),
  FP_EXTEND(FLOAT),
  FP_ROUND(FLOAT),
  FP_TO_SINT(FLOAT),
  FP_TO_UINT(FLOAT),
  FROM_GENERIC(NONE),
  SIGN_EXTEND(INTEGER),
  SIGN_EXTEND_INREG(INTEGER),
  SINT_TO_FP(FLOAT),
  TO_GENERIC(NONE),
  TRUNCATE(INTEGER),
  UINT_TO_FP(FLOAT),
  ZERO_EXTEND(INTEGER),

  // Memory.
  ATOMIC_CMP_SWAP(ATOMIC),
  ATOMIC_FENCE(EFFECTS),
  ATOMIC_LOAD_ADD(ATOMIC),
  ATOMIC_LOAD_AND(ATOMIC),
  ATOMIC_LOAD_FADD(ATOMIC),
  ATOMIC_LOAD_MAX(ATOMIC),
  ATOMIC_LOAD_MIN(ATOMIC),
  ATOMIC_LOAD_OR(ATOMIC),
  ATOMIC_LOAD_SUB(ATOMIC),
  ATOMIC_LOAD_UDEC_WRAP(ATOMIC),
  ATOMIC_LOAD_UINC_WRAP(ATOMIC),
  ATOMIC_LOAD_UMAX(ATOMIC),
  ATOMIC_LOAD_UMIN(ATOMIC),
  ATOMIC_LOAD_XOR(ATOMIC),
  ATOMIC_SWAP(ATOMIC),
  LOAD(READS),
  LOAD_V2(READS),
  LOAD_V4(READS),
  STORE(WRITES | EFFECTS),
  STORE_V2(WRITES | EFFECTS),
  STORE_V4(WRITES | EFFECTS),
  DYNAMIC_STACKALLOC(EFFECTS),

  /** The address of an access: its first operand, to which the second is then added. */
  POST_INCREMENT(NONE),

  /** The address of an access: the sum of its operands, which also replaces the first. */
  PRE_INCREMENT(NONE),

  // Control flow.
  BR(EFFECTS),
  BRCOND(EFFECTS),
  CALL(EFFECTS),
  INLINE_ASM(EFFECTS),
  RETURN(EFFECTS),
  RETURN_AND_POP(EFFECTS),
  TAIL_CALL(EFFECTS),
  TRAP(EFFECTS),

  // Structured control flow.
  BREAK(EFFECTS),
  BREAK_IF(EFFECTS),
  CONTINUE(EFFECTS),
  EARLY_RETURN(EFFECTS),
  ELSE(EFFECTS),
  END_IF(EFFECTS),
  END_LOOP(EFFECTS),
  IF(EFFECTS),
  LOOP(EFFECTS),

  // Work-items.
  BARRIER(EFFECTS),
  GLOBAL_ID(NONE),
  GLOBAL_OFFSET(NONE),
  GLOBAL_SIZE(NONE),
  GROUP_ID(NONE),
  LOCAL_ID(NONE),
  LOCAL_SIZE(NONE),
  NUM_GROUPS(NONE),
  WORK_DIM(NONE),

  /** An intrinsic or a node of one target, which {@link Node#name} identifies. */
  NAMED(NONE),

  /** A {@code select} that is done by branching around a copy, so no pattern names it. */
  BRANCHING_SELECT(INTEGER),

  /**
   * A further result of the node that is its first operand. It becomes a copy, so no pattern names
   * it.
   */
  RESULT(NONE),

  /** Reads a variable that stands for a phi. It becomes a copy, so no pattern names it. */
  READ_VARIABLE(NONE),

  /** Assigns such a variable. */
  WRITE_VARIABLE(EFFECTS);

  private final int traits;
  private final int identity;
  private final int absorbing;

  Operation(int traits) {
    this(traits, NONE, NONE);
  }

  Operation(int traits, int identity, int absorbing) {
    this.traits = traits;
    this.identity = identity;
    this.absorbing = absorbing;
  }

  private boolean hasAny(int wanted) {
    return (traits & wanted) != 0;
  }

  /** Whether this is a constant, a symbol or another operand that nothing computes. */
  public boolean isLeaf() {
    return hasAny(LEAF);
  }

  /** Whether this is a load or an atomic update. A call has effects, but no access of its own. */
  public boolean readsMemory() {
    return hasAny(READS);
  }

  /** Whether this is a store or an atomic update. */
  public boolean writesMemory() {
    return hasAny(WRITES);
  }

  /**
   * Whether this must run, in its place, even if nothing uses its value. A volatile load and a
   * {@link #NAMED} node may have to as well, which only the node can say.
   */
  public boolean hasEffects() {
    return hasAny(EFFECTS);
  }

  /** Whether the first two operands may change places. */
  public boolean isCommutative() {
    return hasAny(COMMUTES);
  }

  /** Whether {@code (a op b) op c} has the bits of {@code a op (b op c)}. */
  public boolean isAssociative() {
    return hasAny(ASSOCIATES);
  }

  /** Whether {@code a op a} has the bits of {@code a}. */
  public boolean isIdempotent() {
    return hasAny(IDEMPOTENT);
  }

  /** Whether {@code a op a} is zero. */
  public boolean cancelsItself() {
    return hasAny(CANCELS);
  }

  /** Whether the second operand is an amount, which is undefined unless it is below the width. */
  public boolean isShift() {
    return hasAny(SHIFTS);
  }

  /** Whether the second operand is an integer divisor, which is undefined if it is zero. */
  public boolean isDivision() {
    return hasAny(DIVIDES);
  }

  /**
   * Whether {@code a op right} is always {@code a}. No float is an identity, since the operation
   * may change a NaN.
   */
  public boolean isIdentity(BitValue right) {
    return isInEveryLane(identity, right);
  }

  /** Whether {@code a op right} is always {@code right}. */
  public boolean isAbsorbing(BitValue right) {
    return isInEveryLane(absorbing, right);
  }

  private static boolean isInEveryLane(int number, BitValue value) {
    for (int lane = 0; lane < value.type().lanes(); lane++) {
      if (number == NONE || !IntegerValues.isOneOf(number, value.lane(lane))) {
        return false;
      }
    }
    return true;
  }

  /** Whether the operands alone decide the result, so that {@link #evaluate} can give it. */
  public boolean hasValue() {
    return hasAny(INTEGER | FLOAT | MOVES);
  }

  /**
   * The result for these operands; where several are {@linkplain #allows allowed}, always the same
   * one. The last operand of {@code setcc} is {@link Condition#asValue}, and that of {@code
   * sext_inreg} is any value of the narrow type.
   *
   * @throws IllegalArgumentException unless the operation {@link #hasValue}
   */
  public BitValue evaluate(ValueType type, BitValue... operands) {
    if (!hasValue()) {
      throw new IllegalArgumentException(this + " has no value of its own");
    }
    if (hasAny(MOVES)) {
      return MovedValues.of(this, type, operands);
    }
    if (!type.isVector()) {
      return new BitValue(
          type,
          isOnFloats(operands)
              ? FloatValues.of(this, type, operands)
              : IntegerValues.of(this, type, operands));
    }
    List<BitValue> lanes = new ArrayList<>();
    for (int lane = 0; lane < type.lanes(); lane++) {
      lanes.add(evaluate(type.element(), laneOfEach(operands, lane)));
    }
    return BitValue.join(type, lanes);
  }

  /**
   * Whether the operands are within the operation's domain, in every lane. Outside are a shift by
   * the width or more, a division by zero or that overflows, a conversion of a float that the
   * integer cannot hold, a NaN under a condition with no prefix, and a lane that does not exist.
   */
  public boolean isDefined(ValueType type, BitValue... operands) {
    if (hasAny(MOVES)) {
      return MovedValues.isDefined(this, type, operands);
    }
    for (int lane = 0; lane < type.lanes(); lane++) {
      BitValue[] scalars = laneOfEach(operands, lane);
      if (isOnFloats(scalars)
          ? !FloatValues.isDefined(this, type.element(), scalars)
          : !IntegerValues.isDefined(this, scalars)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether a correct machine may give {@code result}. It may give anything in a lane that is not
   * {@linkplain #isDefined defined} and above the operand of {@code anyext}, and any NaN for a NaN
   * that is computed. {@code fminnum} and {@code fmaxnum} may give either of two zeros, and a NaN
   * for a signaling one.
   */
  public boolean allows(BitValue result, BitValue... operands) {
    ValueType type = result.type();
    if (type.isVector() && !hasAny(MOVES)) {
      for (int lane = 0; lane < type.lanes(); lane++) {
        if (!allows(result.lane(lane), laneOfEach(operands, lane))) {
          return false;
        }
      }
      return true;
    }
    if (this == ANY_EXTEND) {
      return new BitValue(operands[0].type(), result.bits()).equals(operands[0]);
    }
    BitValue usual = evaluate(type, operands);
    return result.equals(usual)
        || !isDefined(type, operands)
        || (hasAny(FLOAT) && FloatValues.isAllowedInstead(result, usual, this, operands));
  }

  /**
   * What an atomic update leaves in memory that held {@code old}.
   *
   * @param operands those after the address
   * @throws IllegalArgumentException unless the operation both reads and writes memory
   */
  public BitValue updated(BitValue old, BitValue... operands) {
    return AtomicValues.of(this, old, operands);
  }

  private boolean isOnFloats(BitValue[] operands) {
    return hasAny(FLOAT) && (!hasAny(INTEGER) || operands[0].type().isFloat());
  }

  private static BitValue[] laneOfEach(BitValue[] operands, int lane) {
    BitValue[] scalars = new BitValue[operands.length];
    for (int at = 0; at < operands.length; at++) {
      scalars[at] = operands[at].lane(lane);
    }
    return scalars;
  }
}
