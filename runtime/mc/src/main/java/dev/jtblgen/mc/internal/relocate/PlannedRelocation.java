package dev.jtblgen.mc.internal.relocate;

import dev.jtblgen.mc.internal.encode.RelocatableValue;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * A relocation whose symbol has no index yet.
 *
 * @param number empty for a derived type, which {@link DerivedTypes} numbers
 * @param partner for the second of a pair, the offset of the first, which stands for the symbol
 */
public record PlannedRelocation(
    long offset,
    RelocationType type,
    OptionalInt number,
    RelocatableValue.Anchor symbol,
    long addend,
    OptionalLong partner) {

  /** The same with a larger addend. */
  public PlannedRelocation plus(long more) {
    return new PlannedRelocation(offset, type, number, symbol, addend + more, partner);
  }

  /** Whether each field holds its part of any address, as a byte holds the low byte. */
  public boolean takesAnyAddress() {
    return (type.bound() == null || !type.isDerived())
        && type.writes().stream().allMatch(RelocationType.Write::takesAnyWhole);
  }

  /** Whether the place gives the addend back, as it must in a REL table. */
  public boolean placeHoldsAddend() {
    if (!type.holdsAddend()) {
      return false;
    }
    RelocationType.Write write = type.writes().get(0);
    if (!(write.field() instanceof BitField field)) {
      return false;
    }
    byte[] scratch = new byte[write.offset() + field.size()];
    write.writeAddend(scratch, 0, addend);
    return write.readAddend(scratch, 0) == addend;
  }

  /** Stores the addend in the bytes of the section. */
  public void storeAddend(byte[] bytes) {
    type.writes().get(0).writeAddend(bytes, (int) offset, addend);
  }
}
