package dev.jtblgen.mc.object;

import java.util.List;

/**
 * A section, with the relocations that apply to it.
 *
 * @param size the size of {@code data}, unless the type is {@link #NOBITS}, which has no data
 * @param alignment a power of two
 * @param entrySize the size of each entry of a table or of a section with {@link #MERGE}, or 0
 * @param link an index in {@link ElfFile#sections}, as {@link #LINK_ORDER} needs, or {@link
 *     #NO_LINK}
 */
public record ElfSection(
    String name,
    int type,
    long flags,
    long address,
    long size,
    long alignment,
    long entrySize,
    int link,
    Bytes data,
    List<ElfRelocation> relocations) {
  /** The link of a section that depends on no other. */
  public static final int NO_LINK = -1;

  /** The type of code and data. */
  public static final int PROGBITS = 1;

  /** The type of notes. */
  public static final int NOTE = 7;

  /** The type of zeros, which take no room in the file. */
  public static final int NOBITS = 8;

  /** The type of an array of constructors. */
  public static final int INIT_ARRAY = 14;

  /** The type of an array of destructors. */
  public static final int FINI_ARRAY = 15;

  /** The type of an array of functions that run before the constructors. */
  public static final int PREINIT_ARRAY = 16;

  /** The flag of a section that a program may change. */
  public static final long WRITE = 0x1;

  /** The flag of a section that is in memory when a program runs. */
  public static final long ALLOC = 0x2;

  /** The flag of code. */
  public static final long EXECUTE = 0x4;

  /** The flag of a section whose equal entries may be shared. */
  public static final long MERGE = 0x10;

  /** The flag of a section whose entries end with a zero. */
  public static final long STRINGS = 0x20;

  /** The flag of a section that is kept and ordered with the section in its link. */
  public static final long LINK_ORDER = 0x80;

  /** The flag of a member of a group. The writer sets it on each member. */
  public static final long GROUP = 0x200;

  /** The flag of thread-local data. */
  public static final long TLS = 0x400;

  /** The flag that remains on a section in a compression other than zlib's. */
  public static final long COMPRESSED = 0x800;

  /** The flag of a section that a linker keeps though nothing uses it. */
  public static final long RETAIN = 0x200000;

  /** The flag of a section that a linker leaves out. */
  public static final long EXCLUDE = 0x80000000L;

  /** Checks that the size is that of the data. */
  public ElfSection {
    if (data.size() != (type == NOBITS ? 0 : size)) {
      throw new IllegalArgumentException(name + " has the size " + size + ", but " + data);
    }
    relocations = List.copyOf(relocations);
  }

  /** Returns a section of an object file that holds code or data. */
  public static ElfSection of(
      String name, long flags, long alignment, byte[] data, List<ElfRelocation> relocations) {
    return new ElfSection(
        name, PROGBITS, flags, 0, data.length, alignment, 0, NO_LINK, Bytes.of(data), relocations);
  }

  /** Returns a section of an object file that holds zeros. */
  public static ElfSection zeros(String name, long flags, long alignment, long size) {
    return new ElfSection(
        name, NOBITS, flags, 0, size, alignment, 0, NO_LINK, Bytes.EMPTY, List.of());
  }

  /** Returns whether the section has all of some flags. */
  public boolean has(long wanted) {
    return (flags & wanted) == wanted;
  }
}
