package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import dev.jtblgen.sim.internal.floats.MiniFloat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The type of a matrix's elements. Every value travels as a double, which holds it exactly. */
enum MatrixElement {
  B1(1),
  U4(4),
  S4(4),
  U8(8),
  S8(8),
  S32(32),
  // The formats below 8 bits are padded to a byte.
  E2M1(8),
  E2M3(8),
  E3M2(8),
  E4M3(8),
  E5M2(8),
  F16(16),
  BF16(16),
  TF32(32),
  F32(32),
  F64(64);

  final int bits;

  MatrixElement(int bits) {
    this.bits = bits;
  }

  /** Takes the next element type. */
  static MatrixElement next(Instruction in) {
    MatrixElement element = in.take(MatrixElement::named);
    if (element == null) {
      throw in.unsupported("lacks an element type that jsim models");
    }
    return element;
  }

  private static @Nullable MatrixElement named(String modifier) {
    for (MatrixElement element : values()) {
      if (modifier.equals("." + element.name().toLowerCase(Locale.ROOT))) {
        return element;
      }
    }
    return null;
  }

  boolean isInteger() {
    return compareTo(S32) <= 0;
  }

  Type register() {
    return this == F64 ? Type.B64 : Type.B32;
  }

  int perRegister() {
    return register().bits / bits;
  }

  long mask() {
    return -1L >>> (64 - bits);
  }

  /** The exponent of the subnormal numbers. A tensor core widens the 8-bit formats to halves. */
  int leastExponent() {
    return bits <= 16 && this != BF16 ? -14 : Float.MIN_EXPONENT;
  }

  double decode(long value) {
    return switch (this) {
      case B1, U4, U8 -> (double) value;
      case S4, S8, S32 -> (double) (value << (64 - bits) >> (64 - bits));
      case E2M1 -> MiniFloat.E2M1.decode(value >> 2);
      case E2M3 -> MiniFloat.E2M3.decode(value);
      case E3M2 -> MiniFloat.E3M2.decode(value);
      case E4M3 -> MiniFloat.E4M3.decode(value);
      case E5M2 -> MiniFloat.E5M2.decode(value);
      case F16 -> FloatFormat.HALF.decode(value);
      case BF16 -> FloatFormat.BFLOAT16.decode(value);
      case TF32 -> FloatFormat.SINGLE.decode(value & ~0x1FFFL);
      case F32 -> FloatFormat.SINGLE.decode(value);
      case F64 -> FloatFormat.DOUBLE.decode(value);
    };
  }

  /** Only the types of accumulators are results. */
  long encode(double value) {
    return switch (this) {
      case F16 -> FloatFormat.HALF.encode(value);
      case F32 -> FloatFormat.SINGLE.encode(value);
      case F64 -> FloatFormat.DOUBLE.encode(value);
      default -> (long) value & mask();
    };
  }
}
