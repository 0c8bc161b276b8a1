package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.mc.stream.Section;

/** Which globals get a section to themselves, unless they name one. */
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
