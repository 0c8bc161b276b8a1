package dev.jtblgen.link;

import dev.jtblgen.mc.object.ElfSymbol;
import org.jspecify.annotations.Nullable;

/** Where a symbol's value comes from. */
sealed interface Definition {
  /** Of two definitions in files, the stronger is used. */
  enum Strength {
    PROVIDED,
    WEAK,
    COMMON,
    STRONG
  }

  /**
   * A definition in an object.
   *
   * @param section null for an absolute symbol
   */
  record InFile(ObjectFile file, ElfSymbol entry, @Nullable InputSection section, Strength strength)
      implements Definition {
    long offset() {
      return entry.section() == ElfSymbol.COMMON ? 0 : entry.value();
    }
  }

  /** A definition among the options: a number, or a symbol plus a number. */
  record Assigned(@Nullable Symbol base, long offset) implements Definition {}
}
