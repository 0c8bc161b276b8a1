package dev.jtblgen.mc.object;

import java.nio.ByteOrder;

/**
 * What a file is, and which machine it is for.
 *
 * @param type such as {@link #RELOCATABLE}
 * @param machine {@code e_machine}
 * @param flags {@code e_flags}, whose meaning depends on the machine
 * @param entry the address at which an executable starts
 */
public record ElfHeader(
    boolean is64Bit, ByteOrder byteOrder, int osAbi, int type, int machine, int flags, long entry) {
  /** {@code ET_REL}: an object file. */
  public static final int RELOCATABLE = 1;

  /** {@code ET_EXEC}. */
  public static final int EXECUTABLE = 2;

  /** {@code ET_DYN}: a shared library or a position-independent executable. */
  public static final int SHARED = 3;

  /** Returns the bytes of an address in the file's own tables: 4 or 8. */
  public int wordSize() {
    return is64Bit ? 8 : 4;
  }
}
