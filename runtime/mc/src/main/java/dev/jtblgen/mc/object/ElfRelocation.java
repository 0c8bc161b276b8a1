package dev.jtblgen.mc.object;

import java.util.OptionalLong;

/**
 * A place in a section that depends on a symbol's address.
 *
 * @param type the machine's number for the way to fill the place
 * @param symbol an index in {@link ElfFile#symbols}, or {@link #NO_SYMBOL}
 * @param addend present in a RELA table; empty in a REL table, where the place holds the addend
 */
public record ElfRelocation(long offset, int type, int symbol, OptionalLong addend) {
  /** The symbol of a relocation that has none, whose value is 0. */
  public static final int NO_SYMBOL = -1;
}
