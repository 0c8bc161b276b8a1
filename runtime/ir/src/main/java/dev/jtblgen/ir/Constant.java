package dev.jtblgen.ir;

import dev.jtblgen.ir.internal.Syntax;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable value that is known before the program runs. Constants have no use lists. */
public sealed interface Constant extends Value
    permits Global,
        Constant.Int,
        Constant.Floating,
        Constant.Null,
        Constant.Undef,
        Constant.Poison,
        Constant.Zero,
        Constant.Aggregate,
        Constant.Bytes,
        Constant.Expression,
        Constant.BlockAddress {
  // See Type for why equals and hashCode are spelled out.

  Int TRUE = Int.of(Type.I1, 1);
  Int FALSE = Int.of(Type.I1, 0);

  /** The value of a type whose bits are all zero. Only non-scalars give a {@link Zero}. */
  static Constant zero(Type type) {
    if (type instanceof Type.Int integer) {
      return new Int(integer, BigInteger.ZERO);
    }
    if (type instanceof Type.Floating floating) {
      return new Floating(floating, BigInteger.ZERO);
    }
    return type instanceof Type.Pointer pointer ? new Null(pointer) : new Zero(type);
  }

  /** An integer, or a vector with that integer in every lane. */
  static Constant integer(Type type, long value) {
    return splat(type, Int.of((Type.Int) type.scalar(), value));
  }

  /** A vector with {@code scalar} in every lane, or the scalar itself if the type is no vector. */
  static Constant splat(Type type, Constant scalar) {
    return type instanceof Type.Vector vector
        ? new Aggregate(type, Collections.nCopies(vector.length(), scalar))
        : scalar;
  }

  /**
   * A field, element or lane of a struct, array or vector constant in any of its forms, or null if
   * the constant is an expression.
   */
  static @Nullable Constant member(Constant whole, long index) {
    if (whole instanceof Aggregate aggregate) {
      return aggregate.elements().get((int) index);
    }
    if (whole instanceof Bytes bytes) {
      return Int.of(Type.I8, bytes.text().charAt((int) index));
    }
    Type type = Types.member(whole.type(), index);
    if (whole instanceof Zero) {
      return zero(type);
    }
    if (whole instanceof Undef) {
      return new Undef(type);
    }
    return whole instanceof Poison ? new Poison(type) : null;
  }

  /** The lanes that a shuffle's mask picks, with -1 for poison; null if a lane is an expression. */
  static @Nullable List<Integer> maskLanes(Constant mask) {
    List<Integer> lanes = new ArrayList<>();
    for (int i = 0; i < Types.memberCount(mask.type()); i++) {
      Constant lane = member(mask, i);
      if (lane instanceof Int number) {
        lanes.add((int) Math.min(number.unsignedLong(), Integer.MAX_VALUE));
      } else if (lane instanceof Undef || lane instanceof Poison) {
        lanes.add(-1);
      } else {
        return null;
      }
    }
    return lanes;
  }

  /** An integer. The constructor wraps {@code value} to the unsigned range of the type. */
  record Int(@Override Type.Int type, BigInteger value) implements Constant {
    public Int {
      if (value.signum() < 0 || value.bitLength() > type.bits()) {
        value = value.and(BigInteger.ONE.shiftLeft(type.bits()).subtract(BigInteger.ONE));
      }
    }

    /** A signed number, wrapped or sign-extended to the type. */
    public static Int of(Type.Int type, long value) {
      return new Int(type, BigInteger.valueOf(value));
    }

    /** The value read as two's complement. */
    public BigInteger signed() {
      return value.testBit(type.bits() - 1)
          ? value.subtract(BigInteger.ONE.shiftLeft(type.bits()))
          : value;
    }

    /** The low 64 bits of the sign-extended value. */
    public long signedLong() {
      int unused = Math.max(0, Long.SIZE - type.bits());
      return value.longValue() << unused >> unused;
    }

    /** The low 64 bits of the zero-extended value. */
    public long unsignedLong() {
      return value.longValue();
    }

    public boolean isZero() {
      return value.signum() == 0;
    }

    public boolean isOne() {
      return value.equals(BigInteger.ONE);
    }

    /** Whether every bit is set, which makes it -1. */
    public boolean isAllOnes() {
      return value.bitCount() == type.bits();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && type.equals(that.type) && value.equals(that.value);
    }

    @Override
    public int hashCode() {
      return 31 * value.hashCode() + type.bits();
    }
  }

  /** A floating-point number, held as its bits so that every NaN and both zeros survive. */
  record Floating(@Override Type.Floating type, BigInteger bits) implements Constant {
    /** A {@code float}. */
    public static Floating of(float value) {
      return ofBits(Type.FLOAT, Float.floatToRawIntBits(value));
    }

    /** A {@code double}. */
    public static Floating of(double value) {
      return ofBits(Type.DOUBLE, Double.doubleToRawLongBits(value));
    }

    /** The nearest half, bfloat, float or double, with ties to even. */
    public static Floating of(Type.Floating type, double value) {
      return ofBits(type, FloatBits.narrow(type, Double.doubleToRawLongBits(value)));
    }

    /** A number of at most 64 bits from the low bits of {@code bits}. */
    public static Floating ofBits(Type.Floating type, long bits) {
      return new Floating(type, Int.of(new Type.Int(type.bits()), bits).value());
    }

    /** The exact value of a half, bfloat, float or double. */
    public double doubleValue() {
      return Double.longBitsToDouble(FloatBits.widen(type, bits.longValue()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Floating that && type == that.type && bits.equals(that.bits);
    }

    @Override
    public int hashCode() {
      return bits.hashCode();
    }
  }

  /** The null pointer. */
  record Null(@Override Type.Pointer type) implements Constant {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Null that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return type.hashCode();
    }
  }

  /** Any bits, which may differ from use to use. */
  record Undef(@Override Type type) implements Constant {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Undef that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return type.hashCode() + 1;
    }
  }

  /** The result of an erroneous operation. */
  record Poison(@Override Type type) implements Constant {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Poison that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return type.hashCode() + 2;
    }
  }

  /** {@code zeroinitializer} of a type that is not a scalar, or the token {@code none}. */
  record Zero(@Override Type type) implements Constant {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Zero that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return type.hashCode() + 3;
    }
  }

  /** A struct, array or vector, element by element. */
  record Aggregate(@Override Type type, List<Constant> elements) implements Constant {
    public Aggregate {
      elements = List.copyOf(elements);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Aggregate that
          && type.equals(that.type)
          && elements.equals(that.elements);
    }

    @Override
    public int hashCode() {
      return elements.hashCode();
    }
  }

  /** An array of {@code i8}, one byte to a character of {@code text}. */
  record Bytes(String text) implements Constant {
    @Override
    public Type.Array type() {
      return new Type.Array(text.length(), Type.I8);
    }
  }

  /** An operation on constants, with the operands of the instruction that has the same opcode. */
  final class Expression implements Constant {
    private final Opcode opcode;
    private final Type type;
    private final List<Constant> operands;
    private final Set<Flag> flags;
    private final Type elementType;
    private final @Nullable Predicate predicate;

    /** Any expression. The accessors say what to pass where a property does not apply. */
    public Expression(
        Opcode opcode,
        Type type,
        List<Constant> operands,
        Set<Flag> flags,
        Type elementType,
        @Nullable Predicate predicate) {
      this.opcode = opcode;
      this.type = type;
      this.operands = List.copyOf(operands);
      this.flags = Set.copyOf(flags);
      this.elementType = elementType;
      this.predicate = predicate;
    }

    /** A conversion, by an opcode that {@link Opcode#isCast}. */
    public static Expression cast(Opcode opcode, Constant operand, Type type) {
      return new Expression(opcode, type, List.of(operand), Set.of(), Type.VOID, null);
    }

    public Opcode opcode() {
      return opcode;
    }

    @Override
    public Type type() {
      return type;
    }

    public List<Constant> operands() {
      return operands;
    }

    public Set<Flag> flags() {
      return flags;
    }

    /** The source element type of a {@code getelementptr}; void for other opcodes. */
    public Type elementType() {
      return elementType;
    }

    /** The predicate of a comparison; null for other opcodes. */
    public @Nullable Predicate predicate() {
      return predicate;
    }

    /** The same operation on other operands. */
    public Expression withOperands(List<Constant> replacements) {
      return new Expression(opcode, type, replacements, flags, elementType, predicate);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Expression that
          && opcode == that.opcode
          && predicate == that.predicate
          && type.equals(that.type)
          && elementType.equals(that.elementType)
          && flags.equals(that.flags)
          && operands.equals(that.operands);
    }

    @Override
    public int hashCode() {
      return 31 * operands.hashCode() + type.hashCode();
    }

    @Override
    public String toString() {
      return opcode.keyword() + " (" + Syntax.join(operands) + ")";
    }
  }

  /** The address of a block, for {@code indirectbr}. */
  record BlockAddress(IrFunction function, BasicBlock block) implements Constant {
    @Override
    public Type type() {
      return function.type();
    }
  }
}
