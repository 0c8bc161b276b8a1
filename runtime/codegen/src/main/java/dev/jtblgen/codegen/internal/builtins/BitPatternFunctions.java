package dev.jtblgen.codegen.internal.builtins;

/**
 * The functions that work on the bit pattern of a format, such as {@code nextafter}, and so cannot
 * be computed in a wider format.
 */
final class BitPatternFunctions {
  private BitPatternFunctions() {}

  /** Only integers are compared, so a subnormal number is right where arithmetic flushes it. */
  static Term nextAfter(Term x, Term y) {
    Numeric format = x.type();
    Term from = x.magnitudeBits();
    Term to = y.magnitudeBits();
    Term shrinks = from.isGreater(to).or(x.bits().xor(y.bits()).hasSignBit());
    return x.bits()
        .plus(from.like(1).unless(shrinks, -1))
        .unless(from.is(0), y.bits().and(format.signBit()).or(1))
        .unless(x.bits().is(y.bits()).or(from.or(to).is(0)), y.bits())
        .unless(from.max(to).isGreater(format.infinityBits()), format.signBit() - 1)
        .as(format);
  }

  /** The quiet NaN whose payload is the low bits of an integer of its width. */
  static Term quietNaN(Term code) {
    Numeric format = code.type().floating();
    long quiet = format.hiddenBit() / 2;
    return code.and(quiet - 1).or(format.infinityBits() | quiet).as(format);
  }
}
