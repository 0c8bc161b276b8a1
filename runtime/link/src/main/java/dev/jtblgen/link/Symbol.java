package dev.jtblgen.link;

import dev.jtblgen.mc.object.ElfSymbol;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A local symbol of one file, or a global name that all files share. */
final class Symbol {
  final String name;

  /** Null while no file or option defines the symbol. The linker itself may still do so. */
  @Nullable Definition definition;

  Symbol(String name) {
    this.name = name;
  }

  /** The entry of a file's symbol table that defines the symbol. */
  Optional<ElfSymbol> entry() {
    return definition instanceof Definition.InFile in ? Optional.of(in.entry()) : Optional.empty();
  }

  /** Whether an entry is more than an assembler's temporary label or the name of a section. */
  static boolean isWorthKeeping(ElfSymbol entry) {
    return entry.type() != ElfSymbol.SECTION
        && !entry.name().isEmpty()
        && !(entry.isLocal() && entry.name().startsWith(".L"));
  }

  /** Whether a programmer chose the name. Names such as {@code $d} only tell code from data. */
  static boolean isWorthNaming(ElfSymbol entry) {
    return isWorthKeeping(entry) && !(entry.isLocal() && entry.name().startsWith("$"));
  }
}
