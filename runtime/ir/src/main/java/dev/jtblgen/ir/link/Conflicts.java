package dev.jtblgen.ir.link;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;

/** Builds the error for a conflict between two modules, with its position in each. */
final class Conflicts {
  private Conflicts() {}

  /** Says "{@code claim} here, but {@code other} in" the second place. */
  static IrException between(Position here, String claim, Position there, String other) {
    return new IrException(here, describe(claim, there, other));
  }

  static String describe(String claim, Position there, String other) {
    return claim + " here, but " + other + " in " + where(there);
  }

  private static String where(Position place) {
    if (!place.isKnown()) {
      return "the other module";
    }
    return place.hasLine() ? place.toString() : place.file();
  }
}
