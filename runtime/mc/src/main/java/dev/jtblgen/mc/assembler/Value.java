package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.Relocation;

/**
 * What an expression comes to.
 *
 * @param addresses how many labels were added, less those subtracted: 0 for a plain number
 * @param isKnown false if it depends on a symbol that is not defined
 */
record Value(long number, int addresses, boolean isKnown) {
  static final Value UNKNOWN = new Value(0, 0, false);

  static Value of(long number) {
    return new Value(number, 0, true);
  }

  static Value address(long address) {
    return new Value(address, 1, true);
  }

  /** A part of this, in an instruction at {@code start}. A plain number is already a distance. */
  Value part(Relocation relocation, long start) {
    long whole = relocation.isRelative() && addresses != 0 ? number - start : number;
    return isKnown ? of(relocation.value().applyAsLong(whole)) : this;
  }
}
