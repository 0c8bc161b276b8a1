package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.object.ElfSection;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The items that lie together in memory. */
final class Section {
  /** In the order of an image, which leaves out {@link #NOT_LOADED}. */
  enum Kind {
    CODE,
    CONSTANTS,
    DATA,
    ZEROS,
    COMMON,
    NOT_LOADED
  }

  /** Sections of one name are distinct if their groups or their unique numbers differ. */
  record Key(String name, String group, long number) {
    Key(String name) {
      this(name, "", -1);
    }
  }

  /** ELF's flags, as their letters in alphabetical order, and whether the type is nobits. */
  record Traits(String flags, boolean holdsOnlyZeros) {
    /** What a name implies, whatever flags come with it. */
    static Traits impliedBy(String name) {
      return switch (stemOf(name)) {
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

    long elfFlags() {
      return (has('a') ? ElfSection.ALLOC : 0)
          | (has('w') ? ElfSection.WRITE : 0)
          | (has('x') ? ElfSection.EXECUTE : 0)
          | (has('T') ? ElfSection.TLS : 0);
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

  /**
   * The properties of a section that only a linker uses.
   *
   * @param flags those of ELF that do not decide where the section goes
   * @param link a label of the section with which this one is kept and ordered
   */
  record Linking(
      long flags, long entrySize, boolean isComdat, Expression.@Nullable Reference link) {
    static final Linking NONE = new Linking(0, 0, false, null);
    static final Linking STRINGS =
        new Linking(ElfSection.MERGE | ElfSection.STRINGS, 1, false, null);

    /** Combines two declarations of one section. Its entries stay mergeable only if both agree. */
    Linking and(Linking other) {
      long merging = ElfSection.MERGE | ElfSection.STRINGS;
      boolean agrees = entrySize == other.entrySize && ((flags ^ other.flags) & merging) == 0;
      return new Linking(
          (flags | other.flags) & (agrees ? -1 : ~merging),
          agrees ? entrySize : 0,
          isComdat || other.isComdat,
          link != null ? link : other.link);
    }
  }

  final String name;
  final Traits traits;
  final Kind kind;
  final List<Item> items = new ArrayList<>();
  long alignment = 1;
  long address;
  long size;
  Linking linking = Linking.NONE;

  /** ELF's type, unless the section holds only zeros. */
  int type;

  Section(String name, Traits traits, Kind kind) {
    this.name = name;
    this.traits = traits;
    this.kind = kind;
    this.type =
        switch (stemOf(name)) {
          case ".init_array" -> ElfSection.INIT_ARRAY;
          case ".fini_array" -> ElfSection.FINI_ARRAY;
          case ".preinit_array" -> ElfSection.PREINIT_ARRAY;
          case ".note" -> name.equals(".note.GNU-stack") ? ElfSection.PROGBITS : ElfSection.NOTE;
          default -> ElfSection.PROGBITS;
        };
  }

  /** Defines a label after the items that the section has so far. */
  Symbol place(Symbol label) {
    label.isLabel = true;
    label.section = this;
    items.add(new Item.Label(label));
    return label;
  }

  /** Pads to a multiple of {@code bytes}, unless that takes more than {@code most} bytes. */
  void align(int start, long bytes, OptionalInt filler, long most) {
    alignment = Math.max(alignment, bytes);
    items.add(
        new Item.Fill(
            start, Item.Fill.Kind.ALIGNMENT, new Expression.Constant(bytes), filler, most));
  }

  /** The {@code .text} of {@code .text.f}. */
  private static String stemOf(String name) {
    int end = name.indexOf('.', 1);
    return end < 0 ? name : name.substring(0, end);
  }
}
