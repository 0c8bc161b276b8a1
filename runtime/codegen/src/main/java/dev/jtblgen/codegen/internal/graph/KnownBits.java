package dev.jtblgen.codegen.internal.graph;

import dev.jtblgen.mc.ValueType;

/**
 * What is known of an integer of at most 64 bits. The facts hold for the bits in the register. None
 * rests on a flag such as {@code nuw}, since {@code freeze} costs nothing and would pass it on.
 *
 * @param signBits how many of the highest bits are equal; at least 1
 */
public record KnownBits(int width, long zeros, long ones, int signBits) {
  public KnownBits {
    zeros &= mask(width);
    ones &= mask(width);
    signBits = Math.max(signBits, Math.max(leading(zeros, width), leading(ones, width)));
    signBits = Math.max(1, Math.min(width, signBits));
  }

  /** Whether values of this type are tracked. */
  public static boolean tracks(ValueType type) {
    return type.isInteger() && !type.isVector() && type.bits() <= Long.SIZE;
  }

  public static KnownBits unknown(int width) {
    return new KnownBits(width, 0, 0, 1);
  }

  public static KnownBits constant(int width, long value) {
    return new KnownBits(width, ~value, value, 1);
  }

  /** A number below two to the power of {@code bits}. */
  public static KnownBits unsigned(int width, int bits) {
    return new KnownBits(width, ~mask(bits), 0, 1);
  }

  /** A signed number of so many bits. */
  public static KnownBits signed(int width, int bits) {
    return new KnownBits(width, 0, 0, width - bits + 1);
  }

  /** The lowest {@code bits} bits. */
  public static long mask(int bits) {
    return bits >= Long.SIZE ? -1 : (1L << Math.max(0, bits)) - 1;
  }

  private static int leading(long bits, int width) {
    return Long.numberOfLeadingZeros(~(bits << (Long.SIZE - width)));
  }

  public boolean isConstant() {
    return (zeros | ones) == mask(width);
  }

  /** The bits that may be set, which is also the greatest value without a sign. */
  public long possible() {
    return ~zeros & mask(width);
  }

  /** How many bits the value needs without a sign. */
  public int unsignedBits() {
    return width - leading(zeros, width);
  }

  /** How many bits the value needs with its sign. */
  public int signedBits() {
    return width - signBits + 1;
  }

  public boolean isNonNegative() {
    return unsignedBits() < width;
  }

  int trailingZeros() {
    return Long.numberOfTrailingZeros(~zeros);
  }

  /** What holds for a value that is this one or {@code other}. */
  public KnownBits either(KnownBits other) {
    return new KnownBits(
        width, zeros & other.zeros, ones & other.ones, Math.min(signBits, other.signBits));
  }

  KnownBits and(KnownBits other) {
    return new KnownBits(
        width, zeros | other.zeros, ones & other.ones, Math.min(signBits, other.signBits));
  }

  KnownBits or(KnownBits other) {
    return new KnownBits(
        width, zeros & other.zeros, ones | other.ones, Math.min(signBits, other.signBits));
  }

  KnownBits xor(KnownBits other) {
    return new KnownBits(
        width,
        (zeros & other.zeros) | (ones & other.ones),
        (zeros & other.ones) | (ones & other.zeros),
        Math.min(signBits, other.signBits));
  }

  /** A carry is known where the least and the greatest sum agree on it. */
  KnownBits plus(KnownBits other, int carry) {
    long least = ones + other.ones + carry;
    long most = possible() + other.possible() + carry;
    long carriesAgree = ~((least ^ ones ^ other.ones) ^ (most ^ possible() ^ other.possible()));
    long known = (zeros | ones) & (other.zeros | other.ones) & carriesAgree;
    return new KnownBits(
        width, ~least & known, least & known, Math.min(signBits, other.signBits) - 1);
  }

  KnownBits minus(KnownBits other) {
    return plus(other.xor(constant(width, -1)), 1);
  }

  KnownBits times(KnownBits other) {
    return new KnownBits(
        width,
        ~mask(unsignedBits() + other.unsignedBits())
            | mask(trailingZeros() + other.trailingZeros()),
        0,
        width - (signedBits() + other.signedBits()) + 1);
  }

  KnownBits shiftLeft(int amount) {
    return new KnownBits(width, zeros << amount | mask(amount), ones << amount, signBits - amount);
  }

  KnownBits shiftRight(int amount) {
    return new KnownBits(width, ~(possible() >>> amount), ones >>> amount, 1);
  }

  KnownBits shiftRightSigned(int amount) {
    return new KnownBits(
        width, withSign(zeros) >> amount, withSign(ones) >> amount, signBits + amount);
  }

  /** The lowest bits, or the same with unknown bits above. */
  KnownBits resize(int bits) {
    return new KnownBits(bits, zeros, ones, bits <= width ? signBits - (width - bits) : 1);
  }

  KnownBits zeroExtend(int bits) {
    return new KnownBits(bits, ~possible(), ones, 1);
  }

  KnownBits signExtend(int bits) {
    return new KnownBits(bits, withSign(zeros), withSign(ones), signBits + bits - width);
  }

  private long withSign(long bits) {
    return bits << (Long.SIZE - width) >> (Long.SIZE - width);
  }
}
