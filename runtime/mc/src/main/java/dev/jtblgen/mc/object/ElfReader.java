package dev.jtblgen.mc.object;

import dev.jtblgen.mc.object.ElfFormat.SectionHeader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.zip.InflaterInputStream;

/** Reads one ELF file, and checks each offset, size and index before it is used. */
final class ElfReader {
  private static final int MAX_DECOMPRESSED = 1 << 28;

  private final Bytes file;
  private final boolean is64Bit;
  private final ByteOrder order;
  private final List<SectionHeader> headers = new ArrayList<>();

  /**
   * For each of the file's sections, its index in the result, or -1 for the format's own tables.
   */
  private final List<Integer> indices = new ArrayList<>();

  private int symbolCount;

  ElfReader(Bytes file) throws MalformedObjectException {
    require(ElfFile.isElf(file), "this is not an ELF file");
    this.file = file;
    range("the ELF header", 0, ElfFormat.IDENTIFICATION_SIZE);
    require(file.get(4) == 1 || file.get(4) == 2, "the ELF class is neither 32 nor 64 bits");
    require(file.get(5) == 1 || file.get(5) == 2, "the ELF byte order is unknown");
    require(file.get(6) == 1, "the ELF version is not 1");
    is64Bit = file.get(4) == 2;
    order = file.get(5) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
  }

  ElfFile read() throws MalformedObjectException {
    FieldReader in = fields(range("the ELF header", 0, ElfFormat.headerSize(is64Bit)));
    in.skip(ElfFormat.IDENTIFICATION_SIZE);
    int type = in.u16();
    int machine = in.u16();
    in.skip(4);
    long entry = in.word();
    long segmentTable = in.word();
    long sectionTable = in.word();
    var header = new ElfHeader(is64Bit, order, file.get(7), type, machine, (int) in.u32(), entry);
    in.skip(2);
    int segmentHeaderSize = in.u16();
    int segmentCount = in.u16();
    int sectionHeaderSize = in.u16();
    int sectionCount = in.u16();
    long names = in.u16();
    if (sectionTable != 0) {
      require(
          sectionHeaderSize == ElfFormat.sectionHeaderSize(is64Bit),
          "the section headers have the wrong size");
      // Numbers that do not fit the ELF header are in the first section header.
      SectionHeader first =
          sectionHeader(fields(range("the section table", sectionTable, sectionHeaderSize)));
      names = names == ElfFormat.SHN_XINDEX ? first.link() : names;
      readSectionHeaders(sectionTable, sectionCount == 0 ? first.size() : sectionCount, names);
    }
    require(
        segmentCount == 0 || segmentHeaderSize == ElfFormat.segmentHeaderSize(is64Bit),
        "the program headers have the wrong size");
    List<ElfSymbol> symbols = symbols();
    symbolCount = symbols.size();
    return new ElfFile(
        header,
        sections(names, type == ElfHeader.RELOCATABLE),
        symbols,
        groups(),
        segmentCount == 0 ? List.of() : segments(segmentTable, segmentCount));
  }

  private void readSectionHeaders(long offset, long count, long names)
      throws MalformedObjectException {
    require(count >= 0 && count <= file.size(), "the file is too short for its sections");
    FieldReader in =
        fields(range("the section table", offset, count * ElfFormat.sectionHeaderSize(is64Bit)));
    int next = 0;
    while (in.hasMore()) {
      SectionHeader header = sectionHeader(in);
      boolean isTable =
          switch (header.type()) {
            case ElfFormat.SHT_NULL,
                ElfFormat.SHT_SYMTAB,
                ElfFormat.SHT_SYMTAB_SHNDX,
                ElfFormat.SHT_GROUP ->
                true;
            case ElfFormat.SHT_STRTAB, ElfFormat.SHT_REL, ElfFormat.SHT_RELA ->
                (header.flags() & ElfSection.ALLOC) == 0;
            case ElfFormat.SHT_CREL ->
                throw new MalformedObjectException(
                    "compact relocations are not supported; assemble without --crel");
            default -> headers.isEmpty() || headers.size() == names;
          };
      headers.add(header);
      indices.add(isTable ? -1 : next++);
    }
  }

  private static SectionHeader sectionHeader(FieldReader in) {
    return new SectionHeader(
        in.u32(),
        (int) in.u32(),
        in.word(),
        in.word(),
        in.word(),
        in.word(),
        in.u32(),
        in.u32(),
        in.word(),
        in.word());
  }

  private List<ElfSection> sections(long nameTable, boolean isObject)
      throws MalformedObjectException {
    Map<Integer, List<ElfRelocation>> relocations = relocations(isObject);
    List<ElfSection> sections = new ArrayList<>();
    for (int i = 0; i < headers.size(); i++) {
      if (indices.get(i) >= 0) {
        SectionHeader header = headers.get(i);
        String name = nameTable == 0 ? "" : string(contents(nameTable), header.name());
        sections.add(section(name, header, relocations.getOrDefault(indices.get(i), List.of())));
      }
    }
    return sections;
  }

  private ElfSection section(String name, SectionHeader header, List<ElfRelocation> relocations)
      throws MalformedObjectException {
    String what = "the section " + name;
    boolean isZeros = header.type() == ElfSection.NOBITS;
    Bytes data = isZeros ? Bytes.EMPTY : range(what, header.offset(), header.size());
    long flags = header.flags();
    long alignment = header.alignment();
    if ((flags & ElfSection.COMPRESSED) != 0) {
      int prefix = is64Bit ? 24 : 12;
      require(data.size() >= prefix, what + " is too short to be compressed");
      FieldReader in = fields(data);
      if (in.u32() == ElfFormat.ELFCOMPRESS_ZLIB) {
        in.skip(is64Bit ? 4 : 0);
        data = inflate(what, data.slice(prefix, data.size() - prefix), in.word());
        alignment = in.word();
        flags &= ~ElfSection.COMPRESSED;
      }
    }
    require(
        alignment >= 0 && Long.bitCount(alignment) <= 1,
        "the alignment of " + what + " is not a power of two");
    require(header.size() >= 0, what + " is too large");
    require(header.link() < headers.size(), what + " links to a section that does not exist");
    return new ElfSection(
        name,
        header.type(),
        flags,
        header.address(),
        isZeros ? header.size() : data.size(),
        Math.max(1, alignment),
        header.entrySize(),
        indices.get((int) header.link()),
        data,
        relocations);
  }

  private static Bytes inflate(String what, Bytes compressed, long size)
      throws MalformedObjectException {
    require(size >= 0 && size <= MAX_DECOMPRESSED, what + " decompresses to more than 256 MiB");
    try (InputStream in = new InflaterInputStream(compressed.stream())) {
      byte[] data = in.readNBytes((int) size);
      require(data.length == size && in.read() < 0, what + " decompresses to the wrong size");
      return Bytes.of(data);
    } catch (IOException e) {
      throw new MalformedObjectException(what + " cannot be decompressed: " + e.getMessage());
    }
  }

  private List<ElfSymbol> symbols() throws MalformedObjectException {
    List<ElfSymbol> symbols = new ArrayList<>();
    List<SectionHeader> tables = ofType(ElfFormat.SHT_SYMTAB);
    require(tables.size() <= 1, "the file has more than one symbol table");
    List<SectionHeader> extended = ofType(ElfFormat.SHT_SYMTAB_SHNDX);
    Bytes longIndices = extended.isEmpty() ? Bytes.EMPTY : entries("a table", extended.get(0), 4);
    for (SectionHeader table : tables) {
      Bytes names = contents(table.link());
      FieldReader in = fields(entries("the symbol table", table, ElfFormat.symbolSize(is64Bit)));
      in.skip(ElfFormat.symbolSize(is64Bit));
      while (in.hasMore()) {
        symbols.add(symbol(in, names, longIndices, symbols.size() + 1));
      }
    }
    return symbols;
  }

  private ElfSymbol symbol(FieldReader in, Bytes names, Bytes longIndices, int number)
      throws MalformedObjectException {
    String name = string(names, in.u32());
    long value = is64Bit ? 0 : in.word();
    long size = is64Bit ? 0 : in.word();
    int info = in.u8();
    int other = in.u8();
    int index = in.u16();
    if (is64Bit) {
      value = in.word();
      size = in.word();
    }
    int section =
        switch (index) {
          case 0 -> ElfSymbol.UNDEFINED;
          case ElfFormat.SHN_ABS -> ElfSymbol.ABSOLUTE;
          case ElfFormat.SHN_COMMON -> ElfSymbol.COMMON;
          case ElfFormat.SHN_XINDEX ->
              sectionOf(
                  name,
                  longIndices.has(4L * number, 4) ? longIndices.number(4 * number, 4, order) : -1);
          default -> sectionOf(name, index < ElfFormat.SHN_LORESERVE ? index : -1);
        };
    return new ElfSymbol(name, value, size, info >> 4, info & 0xf, other, section);
  }

  /**
   * The index of a symbol's section. GNU as gives each group section a symbol, which is read as
   * absolute.
   */
  private int sectionOf(String symbol, long index) throws MalformedObjectException {
    if (index <= 0 || index >= headers.size()) {
      throw new MalformedObjectException(
          "the symbol '" + symbol + "' is in a section that does not exist");
    }
    int section = indices.get((int) index);
    return section < 0 ? ElfSymbol.ABSOLUTE : section;
  }

  /** Returns the relocations by the index of their section in the result. */
  private Map<Integer, List<ElfRelocation>> relocations(boolean isObject)
      throws MalformedObjectException {
    Map<Integer, List<ElfRelocation>> all = new HashMap<>();
    for (int i = 0; i < headers.size(); i++) {
      SectionHeader table = headers.get(i);
      boolean hasAddend = table.type() == ElfFormat.SHT_RELA;
      boolean isTable = (hasAddend || table.type() == ElfFormat.SHT_REL) && indices.get(i) < 0;
      if (!isTable || (!isObject && table.info() == 0)) {
        continue;
      }
      int target = table.info() < headers.size() ? indices.get((int) table.info()) : -1;
      require(target >= 0, "a table of relocations is for a section that does not exist");
      List<ElfRelocation> list = all.computeIfAbsent(target, unused -> new ArrayList<>());
      FieldReader in =
          fields(
              entries(
                  "a table of relocations", table, ElfFormat.relocationSize(is64Bit, hasAddend)));
      while (in.hasMore()) {
        long offset = in.word();
        long info = in.word();
        long symbol = info >>> (is64Bit ? 32 : 8);
        require(symbol <= symbolCount, "a relocation names a symbol that does not exist");
        list.add(
            new ElfRelocation(
                offset,
                (int) (is64Bit ? info : info & 0xff),
                (int) symbol - 1,
                hasAddend ? OptionalLong.of(in.signedWord()) : OptionalLong.empty()));
      }
    }
    return all;
  }

  private List<ElfGroup> groups() throws MalformedObjectException {
    List<ElfGroup> groups = new ArrayList<>();
    for (SectionHeader table : ofType(ElfFormat.SHT_GROUP)) {
      FieldReader in = fields(entries("a group", table, 4));
      require(in.hasMore(), "a group has no flags");
      require(table.info() >= 1 && table.info() <= symbolCount, "a group has no symbol");
      boolean isComdat = (in.u32() & ElfFormat.GRP_COMDAT) != 0;
      List<Integer> members = new ArrayList<>();
      while (in.hasMore()) {
        long member = in.u32();
        require(member < headers.size(), "a group holds a section that does not exist");
        if (indices.get((int) member) >= 0) {
          members.add(indices.get((int) member));
        }
      }
      groups.add(new ElfGroup((int) table.info() - 1, isComdat, members));
    }
    return groups;
  }

  private List<ElfSegment> segments(long table, int count) throws MalformedObjectException {
    long size = (long) count * ElfFormat.segmentHeaderSize(is64Bit);
    FieldReader in = fields(range("the program header table", table, size));
    List<ElfSegment> segments = new ArrayList<>();
    while (in.hasMore()) {
      String what = "segment " + segments.size();
      int type = (int) in.u32();
      long flags = is64Bit ? in.u32() : 0;
      long offset = in.word();
      long address = in.word();
      long loadAddress = in.word();
      long fileSize = in.word();
      long memorySize = in.word();
      flags = is64Bit ? flags : in.u32();
      Bytes data = fileSize == 0 ? Bytes.EMPTY : range(what, offset, fileSize);
      require(
          type != ElfSegment.LOAD || fileSize <= memorySize,
          what + " is larger in the file than in memory");
      segments.add(
          new ElfSegment(type, (int) flags, address, loadAddress, memorySize, in.word(), data));
    }
    return segments;
  }

  private List<SectionHeader> ofType(int type) {
    List<SectionHeader> found = new ArrayList<>();
    for (SectionHeader header : headers) {
      if (header.type() == type) {
        found.add(header);
      }
    }
    return found;
  }

  private Bytes entries(String what, SectionHeader table, int entrySize)
      throws MalformedObjectException {
    require(table.size() % entrySize == 0, what + " ends in the middle of an entry");
    return range(what, table.offset(), table.size());
  }

  private Bytes contents(long stringTable) throws MalformedObjectException {
    require(stringTable < headers.size(), "a table of names does not exist");
    SectionHeader header = headers.get((int) stringTable);
    return range("a table of names", header.offset(), header.size());
  }

  private static String string(Bytes table, long offset) throws MalformedObjectException {
    if (offset == 0) {
      return "";
    }
    int end = offset < table.size() ? table.indexOf(0, (int) offset) : -1;
    require(end >= 0, "a name runs past the end of its table");
    return table.slice((int) offset, end - (int) offset).text();
  }

  private Bytes range(String what, long offset, long size) throws MalformedObjectException {
    if (!file.has(offset, size)) {
      throw new MalformedObjectException(
          "the file is truncated or damaged: %s runs past its %d bytes"
              .formatted(what, file.size()));
    }
    return file.slice((int) offset, (int) size);
  }

  private FieldReader fields(Bytes bytes) {
    return new FieldReader(bytes, order, is64Bit);
  }

  private static void require(boolean holds, String message) throws MalformedObjectException {
    if (!holds) {
      throw new MalformedObjectException(message);
    }
  }
}
