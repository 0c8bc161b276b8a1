package dev.jtblgen.link;

import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A section of an object, and what the stages have found out about it. */
final class InputSection {
  /** The name of the section that a common symbol gets. */
  static final String COMMON = "COMMON";

  final ObjectFile file;

  /** The index in the file, or {@link ElfSymbol#COMMON}. */
  final int index;

  final ElfSection elf;
  final SectionKind kind;

  /** The sections that are kept if this one is: the rest of its group, and those linked to it. */
  final List<InputSection> dependents = new ArrayList<>();

  /** Whether an earlier file has the same COMDAT group. */
  boolean isDuplicate;

  /** Null if the section is not part of the program. */
  @Nullable OutputSection output;

  /** The distance from the start of the output section. */
  long offset;

  InputSection(ObjectFile file, int index, ElfSection elf, SectionKind kind) {
    this.file = file;
    this.index = index;
    this.elf = elf;
    this.kind = kind;
  }

  String name() {
    return elf.name();
  }

  /** The section that this one describes, if it must be kept and ordered with that one. */
  Optional<InputSection> described() {
    return elf.has(ElfSection.LINK_ORDER) && elf.link() != ElfSection.NO_LINK
        ? Optional.of(file.sections.get(elf.link()))
        : Optional.empty();
  }

  /** The address as instructions see it; 0 for a section that has no place. */
  long address() {
    return output == null ? 0 : output.address + offset;
  }

  /** Names a place for a message, as in {@code 'main' (.text+0x1c)}. */
  String describe(long place) {
    String exact = "%s+0x%x".formatted(name(), place);
    return file.symbols.stream()
        .filter(symbol -> symbol.definition instanceof Definition.InFile in && in.section() == this)
        .flatMap(symbol -> symbol.entry().stream())
        .filter(entry -> Symbol.isWorthNaming(entry) && (index < 0 || entry.value() <= place))
        .max(Comparator.comparingLong(ElfSymbol::value).thenComparing(ElfSymbol::size))
        .map(entry -> "'" + entry.name() + "' (" + exact + ")")
        .orElse(exact);
  }
}
