package dev.jtblgen.codegen.internal.builtins;

/**
 * The magnitude of a finite number other than zero, as an integer whose top bit is at the place of
 * the hidden bit, and the exponent of that bit. It comes from the bits alone, so subnormal numbers
 * are right even where arithmetic flushes them.
 */
record Unpacked(Numeric format, Term significand, Term exponent) {
  static Unpacked of(Term x) {
    Numeric format = x.type();
    Term magnitude = x.magnitudeBits();
    Term shift = magnitude.leadingZeros().to(Numeric.INT).minus(format.exponentBits()).max(0);
    Term normal = magnitude.shiftLeft(shift);
    Term field = normal.shiftRight(format.fractionBits()).to(Numeric.INT);
    return new Unpacked(
        format,
        normal.and(format.hiddenBit() - 1).or(format.hiddenBit()),
        field.minus(shift).minus(format.bias()));
  }

  /** The significand as a number from 1 to 2. */
  Term mantissa() {
    return significand.plus((format.bias() - 1) * format.hiddenBit()).as(format);
  }
}
