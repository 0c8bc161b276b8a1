package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.Relocation;

/**
 * What an expression comes to.
 *
 * @param addresses how many labels were added, less those subtracted: 0 for a plain number
 * @param isKnown false if it depends on a symbol that is not defined
 */
public record Value(long number, int addresses, boolean isKnown) {
  public static final Value UNKNOWN = new Value(0, 0, false);

  public static Value of(long number) {
    return new Value(number, 0, true);
  }

  public static Value address(long address) {
    return new Value(address, 1, true);
  }

  /** A part of this, in an instruction at {@code start}. A plain number is already a distance. */
  public Value part(Relocation relocation, long start) {
    if (relocation.pooledBytes() > 0) {
      throw new Misfit(-1, "stands for steps that need a literal pool; write the steps");
    }
    long whole = relocation.isRelative() && addresses != 0 ? number - start : number;
    return isKnown ? of(relocation.value().applyAsLong(whole)) : this;
  }
}
