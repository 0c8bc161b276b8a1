package dev.jtblgen.ir.internal.bitcode;

import dev.jtblgen.ir.internal.Limits;

/**
 * Limits the expanded size of what a bitcode file describes. Bitcode shares equal constants, so a
 * few bytes can stand for a tree that is too large for any pass to walk.
 */
final class ExpansionBudget {
  private static final long FOR_ANY_FILE = 1 << 23;
  private static final long FOR_EACH_BYTE = 16;

  private long left;

  ExpansionBudget(int fileBytes) {
    left = FOR_ANY_FILE + FOR_EACH_BYTE * fileBytes;
  }

  void spend(long elements) {
    if (elements > left) {
      throw MalformedBitcode.refused("the constants of this module have too many elements in all");
    }
    left -= elements;
  }

  static void checkNesting(int depth) {
    if (depth > Limits.NESTING) {
      throw MalformedBitcode.refused("nesting is deeper than " + Limits.NESTING + " levels");
    }
  }
}
