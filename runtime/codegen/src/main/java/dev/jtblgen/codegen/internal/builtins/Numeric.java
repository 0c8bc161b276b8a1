package dev.jtblgen.codegen.internal.builtins;

import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A scalar type of IR together with the signedness that IR leaves to its operations. */
record Numeric(Type type, boolean isSigned) {
  static final Numeric BOOLEAN = new Numeric(Type.I1, false);
  static final Numeric INT = integer(32, true);
  static final Numeric HALF = new Numeric(Type.Floating.HALF, true);
  static final Numeric FLOAT = new Numeric(Type.FLOAT, true);
  static final Numeric DOUBLE = new Numeric(Type.DOUBLE, true);

  static Numeric integer(int bits, boolean isSigned) {
    return new Numeric(new Type.Int(bits), isSigned);
  }

  boolean isFloating() {
    return type instanceof Type.Floating;
  }

  int bits() {
    return (int) Types.primitiveBits(type);
  }

  /** The unsigned integer of this width. */
  Numeric unsigned() {
    return integer(bits(), false);
  }

  /** The signed integer of this width. */
  Numeric signed() {
    return integer(bits(), true);
  }

  /** The floating-point type of this width. */
  Numeric floating() {
    return bits() == Float.SIZE ? FLOAT : bits() == Double.SIZE ? DOUBLE : HALF;
  }

  Numeric doubled() {
    return integer(2 * bits(), isSigned);
  }

  BigInteger least() {
    return isSigned ? BigInteger.ONE.shiftLeft(bits() - 1).negate() : BigInteger.ZERO;
  }

  BigInteger greatest() {
    return BigInteger.ONE.shiftLeft(isSigned ? bits() - 1 : bits()).subtract(BigInteger.ONE);
  }

  int fractionBits() {
    return ((Type.Floating) type).fractionBits();
  }

  /** The bits of a significand, with the hidden one. */
  int precision() {
    return fractionBits() + 1;
  }

  int exponentBits() {
    return bits() - precision();
  }

  int bias() {
    return (1 << (exponentBits() - 1)) - 1;
  }

  long signBit() {
    return 1L << (bits() - 1);
  }

  /** The bit above the fraction; also the bits of the least normal number. */
  long hiddenBit() {
    return 1L << fractionBits();
  }

  long infinityBits() {
    return signBit() - hiddenBit();
  }

  /** As in OpenCL C. */
  String spelling() {
    if (isFloating()) {
      return bits() == Float.SIZE ? "float" : bits() == Double.SIZE ? "double" : "half";
    }
    String name =
        switch (bits()) {
          case Byte.SIZE -> "char";
          case Short.SIZE -> "short";
          case Integer.SIZE -> "int";
          default -> "long";
        };
    return isSigned ? name : "u".concat(name);
  }

  /** As in the name of an intrinsic. */
  String suffix() {
    return (type == Type.BFLOAT ? "bf" : isFloating() ? "f" : "i") + bits();
  }

  // Written out because the generated ones cost a bootstrap at start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Numeric that && type.equals(that.type) && isSigned == that.isSigned;
  }

  @Override
  public int hashCode() {
    return type.hashCode();
  }
}
