package dev.jtblgen.link;

import dev.jtblgen.mc.object.ElfSection;
import java.util.List;
import java.util.Optional;

/** What a section holds. Sections lie in memory in the order of their kinds. */
enum SectionKind {
  VECTORS(
      ".text", ".vectors", ".vector_table", ".isr_vector", ".text.init.enter", ".data.init.enter"),
  ENTRY(".text"),
  /** The first values of the variables, where a pointer would not reach them after the code. */
  EARLY_DATA_SOURCE(".text"),
  /** Constants in the space of the code. They come early, since their pointers may be short. */
  CODE_SPACE_DATA(".text"),
  CTORS(".text", ".ctors"),
  DTORS(".text", ".dtors"),
  INIT(".text", ".init"),
  TEXT(".text", ".text", ".gnu.linkonce.t"),
  FINI(".text", ".fini"),
  NAMED_CODE(""),
  RODATA(
      ".rodata",
      ".rodata",
      ".srodata",
      ".sdata2",
      ".data.rel.ro",
      ".gnu.linkonce.r",
      ".gcc_except_table",
      ".ARM.extab"),
  NAMED_CONSTANTS(""),
  PREINIT_ARRAY(".preinit_array", ".preinit_array"),
  INIT_ARRAY(".init_array", ".init_array"),
  FINI_ARRAY(".fini_array", ".fini_array"),
  EH_FRAME(".eh_frame", ".eh_frame"),
  UNWIND_INDEX(".ARM.exidx", ".ARM.exidx"),
  DATA(".data", ".data", ".gnu.linkonce.d"),
  SMALL_DATA(".data", ".sdata", ".gnu.linkonce.s"),
  NAMED_DATA(""),
  TDATA(".tdata"),
  TBSS(".tbss"),
  SMALL_BSS(".bss", ".sbss", ".gnu.linkonce.sb"),
  BSS(".bss", ".bss", ".gnu.linkonce.b", InputSection.COMMON),
  NAMED_BSS(""),
  NOINIT(".noinit", ".noinit", ".preserve"),
  HEAP(".heap"),
  STACK(".stack"),
  /** Not loaded, as debugging information is not. */
  METADATA("");

  private static final List<SectionKind> ALL = List.of(values());

  private final String outputName;

  @SuppressWarnings("ImmutableEnumChecker") // The list is made by List.of.
  private final List<String> families;

  SectionKind(String outputName, String... families) {
    this.outputName = outputName;
    this.families = List.of(families);
  }

  /** Returns the kind that a section's name and flags give. Options may change it later. */
  static SectionKind of(String name, ElfSection section) {
    boolean isZeros = section.type() == ElfSection.NOBITS;
    if (!section.has(ElfSection.ALLOC)) {
      return METADATA;
    }
    if (section.has(ElfSection.TLS)) {
      return isZeros ? TBSS : TDATA;
    }
    return byName(name)
        .map(kind -> (kind == BSS || kind == SMALL_BSS) && !isZeros ? DATA : kind)
        .orElseGet(() -> byFlags(section.flags(), isZeros));
  }

  /** Returns the kind of a section with a name of the user's own. */
  static SectionKind byFlags(long flags, boolean isZeros) {
    if ((flags & ElfSection.WRITE) != 0) {
      return isZeros ? NAMED_BSS : NAMED_DATA;
    }
    return (flags & ElfSection.EXECUTE) != 0 ? NAMED_CODE : NAMED_CONSTANTS;
  }

  private static Optional<SectionKind> byName(String name) {
    // Start-up code may be cut into .init0 to .init9, which run one into the next.
    boolean isStep = name.length() == ".init0".length() && Character.isDigit(name.charAt(5));
    String plain =
        isStep && (name.startsWith(".init") || name.startsWith(".fini"))
            ? name.substring(0, 5)
            : name;
    for (SectionKind kind : ALL) {
      for (String family : kind.families) {
        if (isInFamily(plain, family)) {
          return Optional.of(kind);
        }
      }
    }
    return Optional.empty();
  }

  /** Whether a name is that of the family, or continues it after a dot. */
  static boolean isInFamily(String name, String family) {
    return name.startsWith(family)
        && (name.length() == family.length() || name.charAt(family.length()) == '.');
  }

  /** The name of the output section; empty if each input keeps its own. */
  String outputName() {
    return outputName;
  }

  boolean isNamed() {
    return outputName.isEmpty();
  }

  boolean isBetween(SectionKind first, SectionKind last) {
    return compareTo(first) >= 0 && compareTo(last) <= 0;
  }

  /** Whether the hardware or start-up code uses such a section without naming it. */
  boolean isRoot() {
    return this == VECTORS
        || this == FINI
        || isBetween(CTORS, INIT)
        || isBetween(PREINIT_ARRAY, FINI_ARRAY);
  }

  boolean isUnwindTable() {
    return this == EH_FRAME || this == UNWIND_INDEX;
  }

  boolean isWritable() {
    return isBetween(DATA, STACK);
  }

  /** Whether such a section takes no room in the file. */
  boolean isZeros() {
    return isBetween(TBSS, STACK);
  }
}
