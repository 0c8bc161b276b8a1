package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operand or a result of an {@link Operation}: an integer, a float or a vector, of any width.
 *
 * @param bits never negative, since the constructor cuts them to the type's width. A vector has its
 *     first lane in the lowest bits.
 */
public record BitValue(ValueType type, BigInteger bits) {
  public BitValue {
    if (bits.signum() < 0 || bits.bitLength() > type.bits()) {
      bits = bits.and(BigInteger.ONE.shiftLeft(type.bits()).subtract(BigInteger.ONE));
    }
  }

  /** The value whose bits are those of {@code bits}, cut or sign-extended. */
  public static BitValue of(ValueType type, long bits) {
    return new BitValue(type, BigInteger.valueOf(bits));
  }

  /** The value that has {@code parts} side by side, the first lowest. */
  public static BitValue join(ValueType type, List<BitValue> parts) {
    BigInteger bits = BigInteger.ZERO;
    int offset = 0;
    for (BitValue part : parts) {
      bits = bits.or(part.bits.shiftLeft(offset));
      offset += part.type.bits();
    }
    return new BitValue(type, bits);
  }

  /** The bits read as two's complement. */
  public BigInteger signed() {
    return bits.testBit(type.bits() - 1)
        ? bits.subtract(BigInteger.ONE.shiftLeft(type.bits()))
        : bits;
  }

  /** Whether no bit is set. */
  public boolean isZero() {
    return bits.signum() == 0;
  }

  /** One lane of a vector. A scalar is the same in every lane. */
  public BitValue lane(int index) {
    if (!type.isVector()) {
      return this;
    }
    ValueType element = type.element();
    return new BitValue(element, bits.shiftRight(index * element.bits()));
  }

  // A record's own equals and hashCode take tens of milliseconds to link.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BitValue that && type.equals(that.type) && bits.equals(that.bits);
  }

  @Override
  public int hashCode() {
    return bits.hashCode();
  }

  @Override
  public String toString() {
    return type + " 0x" + bits.toString(16);
  }
}
