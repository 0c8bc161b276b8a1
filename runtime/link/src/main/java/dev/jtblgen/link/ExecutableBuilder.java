package dev.jtblgen.link;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the relocated sections into an ELF executable. */
final class ExecutableBuilder {
  private final Layout layout;
  private final SymbolValues values;
  private final Map<OutputSection, byte[]> contents;
  private final List<ElfSection> sections = new ArrayList<>();
  private final Map<OutputSection, Integer> indices = new HashMap<>();
  private final List<ElfSymbol> symbols = new ArrayList<>();
  private final Segments segments;

  ExecutableBuilder(
      Layout layout,
      List<OutputSection> metadata,
      SymbolValues values,
      Map<OutputSection, byte[]> contents) {
    this.layout = layout;
    this.values = values;
    this.contents = contents;
    segments = new Segments(layout, contents);
    List<List<OutputSection>> runs = new ArrayList<>();
    segments.loaded.forEach(segment -> runs.addAll(Runs.of(segment, this::shareSection)));
    metadata.forEach(section -> runs.add(List.of(section)));
    for (int i = 0; i < runs.size(); i++) {
      for (OutputSection section : runs.get(i)) {
        indices.put(section, i);
      }
    }
    runs.forEach(run -> sections.add(section(run)));
  }

  ElfFile build(ElfHeader header, Resolution program) {
    program.files().forEach(this::addLocals);
    for (Symbol global : program.symbols().all()) {
      symbol(global).ifPresent(symbols::add);
    }

    return new ElfFile(header, sections, symbols, List.of(), segments.table(program.files()));
  }

  private boolean shareSection(OutputSection lower, OutputSection upper) {
    return name(lower).equals(name(upper))
        && lower.hasContents() == upper.hasContents()
        && Runs.areAdjacent(lower, upper);
  }

  /** Programmers and emulators of Harvard machines load only the sections .text and .data. */
  private String name(OutputSection section) {
    Memories memories = layout.memories;
    if (!memories.isHarvard()) {
      return section.name;
    }
    if (section.region.equals(memories.code)) {
      return !section.isFixed || section.address == memories.code.origin() ? ".text" : section.name;
    }
    boolean isCopied = section.loadAddress != section.fileAddress;
    return isCopied && section.kind != SectionKind.TDATA ? ".data" : section.name;
  }

  private ElfSection section(List<OutputSection> run) {
    OutputSection first = run.get(0);
    String name = first.kind == SectionKind.METADATA ? first.name : name(first);
    long alignment = run.stream().mapToLong(section -> section.alignment).max().orElse(1);
    // An index of unwind tables must name the code that it describes.
    int link =
        first.kind == SectionKind.UNWIND_INDEX
            ? indices.getOrDefault(layout.section(SectionKind.TEXT), ElfSection.NO_LINK)
            : ElfSection.NO_LINK;
    return new ElfSection(
        name,
        first.hasContents() ? type(first, name) : ElfSection.NOBITS,
        Runs.flags(run) | (link == ElfSection.NO_LINK ? 0 : ElfSection.LINK_ORDER),
        first.fileAddress,
        Runs.span(run).size(),
        Long.lowestOneBit(first.fileAddress | alignment),
        0,
        link,
        Bytes.of(Runs.contents(run, contents)),
        List.of());
  }

  private static int type(OutputSection first, String name) {
    int type = first.inputs.get(0).elf.type();
    return switch (name) {
      case ".preinit_array" -> ElfSection.PREINIT_ARRAY;
      case ".init_array" -> ElfSection.INIT_ARRAY;
      case ".fini_array" -> ElfSection.FINI_ARRAY;
      case ".text", ".data" -> ElfSection.PROGBITS;
      default -> type == ElfSection.NOBITS ? ElfSection.PROGBITS : type;
    };
  }

  /** Adds the local symbols of a file, after the name of its source if any of them is left. */
  private void addLocals(ObjectFile file) {
    List<ElfSymbol> kept = new ArrayList<>();
    for (int i = 0; i < file.symbols.size(); i++) {
      ElfSymbol entry = file.elf.symbols().get(i);
      if (entry.isLocal() && Symbol.isWorthKeeping(entry)) {
        symbol(file.symbols.get(i)).ifPresent(kept::add);
      }
    }
    if (kept.stream().anyMatch(symbol -> symbol.section() >= 0)) {
      symbols.addAll(kept);
    }
  }

  private Optional<ElfSymbol> symbol(Symbol symbol) {
    Optional<ElfSymbol> entry = symbol.entry();
    return values
        .of(symbol)
        .map(
            value ->
                new ElfSymbol(
                    symbol.name,
                    value.fileAddress(),
                    entry.map(ElfSymbol::size).orElse(0L),
                    entry.map(ElfSymbol::binding).orElse(ElfSymbol.GLOBAL),
                    value.type(),
                    entry.map(ElfSymbol::other).orElse(0),
                    indices.getOrDefault(value.section(), ElfSymbol.ABSOLUTE)));
  }
}
