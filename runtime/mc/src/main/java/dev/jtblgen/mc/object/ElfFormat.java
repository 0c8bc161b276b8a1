package dev.jtblgen.mc.object;

/** The numbers that the reader and the writer share, and that {@link ElfFile} hides. */
final class ElfFormat {
  static final String MAGIC = "\177ELF";
  static final int IDENTIFICATION_SIZE = 16;

  static final int SHT_NULL = 0;
  static final int SHT_SYMTAB = 2;
  static final int SHT_STRTAB = 3;
  static final int SHT_RELA = 4;
  static final int SHT_REL = 9;
  static final int SHT_GROUP = 17;
  static final int SHT_SYMTAB_SHNDX = 18;
  static final int SHT_CREL = 0x40000014;
  static final long SHF_INFO_LINK = 0x40;

  static final int SHN_LORESERVE = 0xff00;
  static final int SHN_ABS = 0xfff1;
  static final int SHN_COMMON = 0xfff2;
  static final int SHN_XINDEX = 0xffff;

  static final int GRP_COMDAT = 1;
  static final int ELFCOMPRESS_ZLIB = 1;

  private ElfFormat() {}

  /** An entry of the section header table, as the file has it. */
  record SectionHeader(
      long name,
      int type,
      long flags,
      long address,
      long offset,
      long size,
      long link,
      long info,
      long alignment,
      long entrySize) {}

  static int headerSize(boolean is64Bit) {
    return is64Bit ? 64 : 52;
  }

  static int sectionHeaderSize(boolean is64Bit) {
    return is64Bit ? 64 : 40;
  }

  static int segmentHeaderSize(boolean is64Bit) {
    return is64Bit ? 56 : 32;
  }

  static int symbolSize(boolean is64Bit) {
    return is64Bit ? 24 : 16;
  }

  static int relocationSize(boolean is64Bit, boolean hasAddend) {
    return (is64Bit ? 8 : 4) * (hasAddend ? 3 : 2);
  }
}
