package dev.jtblgen.mc.internal.assemble;

import java.util.ArrayList;
import java.util.List;

/** The items that lie together in memory. */
final class Section {
  /** In the order of the image, which leaves out the last. */
  enum Kind {
    CODE,
    CONSTANTS,
    DATA,
    ZEROS,
    COMMON,
    NOT_LOADED
  }

  /** Sections of one name are apart if their groups or their unique numbers differ. */
  record Key(String name, String group, long number) {
    Key(String name) {
      this(name, "", -1);
    }
  }

  /** ELF's flags, as their letters in alphabetical order, and whether the type is nobits. */
  record Traits(String flags, boolean holdsOnlyZeros) {
    /** What a name implies, whatever flags come with it. */
    static Traits impliedBy(String name) {
      String stem = name.replaceFirst("^(\\.[^.]*)\\..*", "$1");
      return switch (stem) {
        case ".text", ".init", ".fini" -> new Traits("ax", false);
        case ".rodata", ".rodata1", ".srodata" -> new Traits("a", false);
        case ".data", ".data1", ".sdata", ".init_array", ".fini_array", ".preinit_array" ->
            new Traits("aw", false);
        case ".bss", ".sbss" -> new Traits("aw", true);
        case ".tdata" -> new Traits("Taw", false);
        case ".tbss" -> new Traits("Taw", true);
        default -> new Traits("", false);
      };
    }

    /** What a section is if no flags are given. An unknown name is data, so that none is lost. */
    static Traits usualFor(String name) {
      Traits implied = impliedBy(name);
      return implied.flags().isEmpty()
              && !name.matches("\\.(note|comment|debug|\\w+\\.attributes)([._].*)?")
          ? new Traits("aw", false)
          : implied;
    }

    boolean has(char flag) {
      return flags.indexOf(flag) >= 0;
    }

    Kind kind() {
      if (!has('a')) {
        return Kind.NOT_LOADED;
      } else if (holdsOnlyZeros) {
        return Kind.ZEROS;
      }
      return has('x') ? Kind.CODE : has('w') ? Kind.DATA : Kind.CONSTANTS;
    }
  }

  final String name;
  final Traits traits;
  final Kind kind;
  final List<Item> items = new ArrayList<>();
  long alignment = 1;
  long address;

  Section(String name, Traits traits, Kind kind) {
    this.name = name;
    this.traits = traits;
    this.kind = kind;
  }
}
