package dev.jtblgen.mc.object;

import dev.jtblgen.mc.object.ElfFormat.SectionHeader;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Writes one ELF file. The section table holds, in this order, the groups, the sections, the names
 * of symbols, the symbols, the relocations, and the names of sections.
 */
final class ElfWriter {
  private record Chunk(long offset, Bytes data) {}

  private final ElfFile file;
  private final ElfHeader header;
  private final boolean is64Bit;
  private final int firstSection;
  private final int symbolTable;
  private final int[] symbolNumbers;
  private final StringTable sectionNames = new StringTable();
  private final List<SectionHeader> headers = new ArrayList<>();
  private final List<Chunk> chunks = new ArrayList<>();
  private final Map<Integer, Long> loadOffsets = new HashMap<>();
  private long end;

  ElfWriter(ElfFile file) {
    this.file = file;
    header = file.header();
    is64Bit = header.is64Bit();
    firstSection = 1 + file.groups().size();
    symbolTable = firstSection + file.sections().size() + 1;
    symbolNumbers = new int[file.symbols().size()];
    end =
        ElfFormat.headerSize(is64Bit)
            + (long) file.segments().size() * ElfFormat.segmentHeaderSize(is64Bit);
  }

  byte[] write() {
    addSegments();
    // The groups come first, but name the tables of relocations, so their headers are set last.
    while (headers.size() < firstSection) {
      headers.add(new SectionHeader(0, ElfFormat.SHT_NULL, 0, 0, 0, 0, 0, 0, 0, 0));
    }
    Set<Integer> grouped = new HashSet<>();
    file.groups().forEach(group -> grouped.addAll(group.sections()));
    for (int i = 0; i < file.sections().size(); i++) {
      addSection(file.sections().get(i), grouped.contains(i) ? ElfSection.GROUP : 0);
    }
    addSymbols();
    Map<Integer, List<Integer>> tables = new HashMap<>();
    for (int i = 0; i < file.sections().size(); i++) {
      tables.put(i, addRelocations(i, grouped.contains(i) ? ElfSection.GROUP : 0));
    }
    setGroups(tables);
    int name = sectionNames.offsetOf(".shstrtab");
    Bytes names = sectionNames.toBytes();
    headers.add(
        new SectionHeader(
            name, ElfFormat.SHT_STRTAB, 0, 0, append(names, 1), names.size(), 0, 0, 1, 0));
    chunks.add(new Chunk(0, fileHeader(append(sectionTable(), header.wordSize()))));
    byte[] bytes = new byte[Math.toIntExact(end)];
    chunks.forEach(chunk -> chunk.data().copyTo(bytes, (int) chunk.offset()));
    return bytes;
  }

  private void addSegments() {
    List<ElfSegment> segments = file.segments();
    for (int i = 0; i < segments.size(); i++) {
      ElfSegment segment = segments.get(i);
      if (segment.type() == ElfSegment.LOAD) {
        // A loader maps whole pages, so an offset must agree with the address in its low bits.
        end += Math.floorMod(segment.address() - end, Math.max(1, segment.alignment()));
        loadOffsets.put(i, append(segment.data(), 1));
      }
    }
    var out = new FieldWriter(header);
    for (int i = 0; i < segments.size(); i++) {
      ElfSegment segment = segments.get(i);
      long offset = loadOffsets.getOrDefault(i, 0L);
      if (segment.type() != ElfSegment.LOAD
          && (segment.memorySize() | segment.data().size()) != 0) {
        offset =
            inSegment(segment.address(), segment.data().size())
                .orElseGet(() -> append(segment.data(), header.wordSize()));
      }
      out.u32(segment.type());
      if (is64Bit) {
        out.u32(segment.flags());
      }
      out.word(offset).word(segment.address()).word(segment.loadAddress());
      out.word(segment.data().size()).word(segment.memorySize());
      if (!is64Bit) {
        out.u32(segment.flags());
      }
      out.word(segment.alignment());
    }
    chunks.add(new Chunk(ElfFormat.headerSize(is64Bit), out.toBytes()));
  }

  /** Returns the offset of some loaded bytes. A size of 0 asks for zeros, which the file lacks. */
  private OptionalLong inSegment(long address, long size) {
    OptionalLong atEnd = OptionalLong.empty();
    for (int i = 0; i < file.segments().size(); i++) {
      ElfSegment segment = file.segments().get(i);
      Long offset = loadOffsets.get(i);
      long within = address - segment.address();
      if (offset == null || within < 0 || within > segment.memorySize()) {
        continue;
      }
      if (size == 0 && within == segment.memorySize()) {
        atEnd = OptionalLong.of(offset + within);
      } else if (size == 0 || segment.data().has(within, size)) {
        return OptionalLong.of(offset + within);
      }
    }
    return atEnd;
  }

  private void addSection(ElfSection section, long groupFlag) {
    OptionalLong loaded =
        section.has(ElfSection.ALLOC)
            ? inSegment(section.address(), section.data().size())
            : OptionalLong.empty();
    // Nothing maps an object file, so a large alignment need not pad it.
    long offset =
        loaded.orElseGet(() -> append(section.data(), Math.min(section.alignment(), 4096)));
    headers.add(
        new SectionHeader(
            sectionNames.offsetOf(section.name()),
            section.type(),
            section.flags() | groupFlag,
            section.address(),
            offset,
            section.size(),
            section.link() == ElfSection.NO_LINK ? 0 : firstSection + section.link(),
            0,
            section.alignment(),
            section.entrySize()));
  }

  private void addSymbols() {
    var names = new StringTable();
    var out = new FieldWriter(header);
    var longIndices = new FieldWriter(header);
    writeSymbol(out, longIndices, names, new ElfSymbol("", 0, 0, 0, 0, 0, ElfSymbol.UNDEFINED));
    int count = 1;
    int firstGlobal = 1;
    for (boolean isLocal : new boolean[] {true, false}) {
      firstGlobal = count;
      for (int i = 0; i < symbolNumbers.length; i++) {
        if (file.symbols().get(i).isLocal() == isLocal) {
          symbolNumbers[i] = count++;
          writeSymbol(out, longIndices, names, file.symbols().get(i));
        }
      }
    }
    headers.add(table(".strtab", ElfFormat.SHT_STRTAB, 0, names.toBytes(), 0, 0, 0));
    int size = ElfFormat.symbolSize(is64Bit);
    headers.add(
        table(
            ".symtab", ElfFormat.SHT_SYMTAB, 0, out.toBytes(), symbolTable - 1, firstGlobal, size));
    if (symbolTable > ElfFormat.SHN_LORESERVE) {
      Bytes data = longIndices.toBytes();
      headers.add(table(".symtab_shndx", ElfFormat.SHT_SYMTAB_SHNDX, 0, data, symbolTable, 0, 4));
    }
  }

  private void writeSymbol(
      FieldWriter out, FieldWriter longIndices, StringTable names, ElfSymbol symbol) {
    int index = firstSection + symbol.section();
    boolean isLong = symbol.section() >= 0 && index >= ElfFormat.SHN_LORESERVE;
    longIndices.u32(isLong ? index : 0);
    out.u32(names.offsetOf(symbol.name()));
    if (!is64Bit) {
      out.word(symbol.value()).word(symbol.size());
    }
    out.u8(symbol.binding() * 16L + symbol.type()).u8(symbol.other());
    out.u16(
        switch (symbol.section()) {
          case ElfSymbol.UNDEFINED -> 0;
          case ElfSymbol.ABSOLUTE -> ElfFormat.SHN_ABS;
          case ElfSymbol.COMMON -> ElfFormat.SHN_COMMON;
          default -> isLong ? ElfFormat.SHN_XINDEX : index;
        });
    if (is64Bit) {
      out.word(symbol.value()).word(symbol.size());
    }
  }

  /** Adds the REL and RELA tables that a section needs, and returns their indices. */
  private List<Integer> addRelocations(int index, long groupFlag) {
    ElfSection section = file.sections().get(index);
    List<Integer> added = new ArrayList<>();
    for (boolean hasAddend : new boolean[] {false, true}) {
      var out = new FieldWriter(header);
      for (ElfRelocation relocation : section.relocations()) {
        if (relocation.addend().isPresent() == hasAddend) {
          out.word(relocation.offset()).word(info(relocation));
          relocation.addend().ifPresent(out::word);
        }
      }
      Bytes data = out.toBytes();
      if (data.size() > 0) {
        added.add(headers.size());
        headers.add(
            table(
                (hasAddend ? ".rela" : ".rel") + section.name(),
                hasAddend ? ElfFormat.SHT_RELA : ElfFormat.SHT_REL,
                ElfFormat.SHF_INFO_LINK | groupFlag,
                data,
                symbolTable,
                firstSection + index,
                ElfFormat.relocationSize(is64Bit, hasAddend)));
      }
    }
    return added;
  }

  private long info(ElfRelocation relocation) {
    if (!is64Bit && relocation.type() >>> 8 != 0) {
      throw new IllegalArgumentException("ELF32 has no relocation type " + relocation.type());
    }
    long symbol =
        relocation.symbol() == ElfRelocation.NO_SYMBOL ? 0 : symbolNumbers[relocation.symbol()];
    return symbol << (is64Bit ? 32 : 8) | Integer.toUnsignedLong(relocation.type());
  }

  private void setGroups(Map<Integer, List<Integer>> relocationTables) {
    for (int i = 0; i < file.groups().size(); i++) {
      ElfGroup group = file.groups().get(i);
      FieldWriter out = new FieldWriter(header).u32(group.isComdat() ? ElfFormat.GRP_COMDAT : 0);
      for (int member : group.sections()) {
        out.u32((long) firstSection + member);
        relocationTables.getOrDefault(member, List.of()).forEach(out::u32);
      }
      int signature = symbolNumbers[group.signature()];
      headers.set(
          1 + i, table(".group", ElfFormat.SHT_GROUP, 0, out.toBytes(), symbolTable, signature, 4));
    }
  }

  private SectionHeader table(
      String name, int type, long flags, Bytes data, int link, int info, int entrySize) {
    int alignment = Math.max(1, Math.min(entrySize, header.wordSize()));
    long offset = append(data, alignment);
    return new SectionHeader(
        sectionNames.offsetOf(name),
        type,
        flags,
        0,
        offset,
        data.size(),
        link,
        info,
        alignment,
        entrySize);
  }

  /** Whether the count of sections and the index of their names go in the first section header. */
  private boolean hasLongCount() {
    return headers.size() >= ElfFormat.SHN_LORESERVE;
  }

  private Bytes sectionTable() {
    if (hasLongCount()) {
      headers.set(0, new SectionHeader(0, 0, 0, 0, 0, headers.size(), headers.size() - 1, 0, 0, 0));
    }
    var out = new FieldWriter(header);
    for (SectionHeader section : headers) {
      out.u32(section.name()).u32(section.type()).word(section.flags()).word(section.address());
      out.word(section.offset()).word(section.size()).u32(section.link()).u32(section.info());
      out.word(section.alignment()).word(section.entrySize());
    }
    return out.toBytes();
  }

  private Bytes fileHeader(long sectionTable) {
    var out = new FieldWriter(header);
    for (byte letter : ElfFormat.MAGIC.getBytes(StandardCharsets.US_ASCII)) {
      out.u8(letter);
    }
    out.u8(is64Bit ? 2 : 1).u8(header.byteOrder() == ByteOrder.BIG_ENDIAN ? 2 : 1).u8(1);
    out.u8(header.osAbi()).u32(0).u32(0);
    out.u16(header.type()).u16(header.machine()).u32(1).word(header.entry());
    int segments = file.segments().size();
    out.word(segments == 0 ? 0 : ElfFormat.headerSize(is64Bit)).word(sectionTable);
    out.u32(header.flags()).u16(ElfFormat.headerSize(is64Bit));
    out.u16(segments == 0 ? 0 : ElfFormat.segmentHeaderSize(is64Bit)).u16(segments);
    out.u16(ElfFormat.sectionHeaderSize(is64Bit)).u16(hasLongCount() ? 0 : headers.size());
    return out.u16(hasLongCount() ? ElfFormat.SHN_XINDEX : headers.size() - 1).toBytes();
  }

  /** Puts bytes at the end of the file, and returns their offset. */
  private long append(Bytes data, long alignment) {
    long offset = end + Math.floorMod(-end, Math.max(1, alignment));
    chunks.add(new Chunk(offset, data));
    end = offset + data.size();
    return offset;
  }
}
