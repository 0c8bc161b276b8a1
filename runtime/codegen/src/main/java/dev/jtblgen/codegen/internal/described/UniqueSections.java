package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.mc.stream.Section;

/**
 * Which globals get a section of their own, as with {@code -ffunction-sections}. A global that
 * names its section stays there.
 */
public record UniqueSections(boolean functions, boolean variables) {
  /** For a global that would otherwise lie in the target's usual section of a kind. */
  Section of(Section.Kind kind, String symbol) {
    if (!(kind == Section.Kind.CODE ? functions : variables)) {
      return new Section(kind, "");
    }
    String prefix =
        switch (kind) {
          case CODE -> ".text.";
          case DATA -> ".data.";
          case READ_ONLY -> ".rodata.";
          case ZEROS -> ".bss.";
        };
    return new Section(kind, prefix + symbol);
  }
}
