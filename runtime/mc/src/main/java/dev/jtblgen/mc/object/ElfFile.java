package dev.jtblgen.mc.object;

import java.util.List;
import java.util.Optional;

/**
 * An object file or an executable. The lists have no null entries at index 0, and the tables of
 * names, symbols, relocations and groups are not among the sections: the writer makes those.
 */
public record ElfFile(
    ElfHeader header,
    List<ElfSection> sections,
    List<ElfSymbol> symbols,
    List<ElfGroup> groups,
    List<ElfSegment> segments) {

  /** Copies the lists. */
  public ElfFile {
    sections = List.copyOf(sections);
    symbols = List.copyOf(symbols);
    groups = List.copyOf(groups);
    segments = List.copyOf(segments);
  }

  /** Returns whether a file starts as ELF files do. */
  public static boolean isElf(Bytes file) {
    return file.startsWith(ElfFormat.MAGIC);
  }

  /** Reads a file. Every index in the result is valid, and zlib's sections are decompressed. */
  public static ElfFile read(Bytes file) throws MalformedObjectException {
    return new ElfReader(file).read();
  }

  /** Returns the bytes of the file. Local symbols come first there, whatever their order here. */
  public byte[] write() {
    return new ElfWriter(this).write();
  }

  /** Returns the first section with a name. */
  public Optional<ElfSection> section(String name) {
    return sections.stream().filter(section -> section.name().equals(name)).findFirst();
  }

  /** Returns the defined symbol with a name; a global one comes before a local one. */
  public Optional<ElfSymbol> symbol(String name) {
    List<ElfSymbol> named =
        symbols.stream()
            .filter(symbol -> symbol.isDefined() && symbol.name().equals(name))
            .toList();
    return named.stream()
        .filter(symbol -> !symbol.isLocal())
        .findFirst()
        .or(() -> named.stream().findFirst());
  }
}
