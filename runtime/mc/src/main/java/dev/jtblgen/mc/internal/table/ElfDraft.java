package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.instruction.Relocation;
import java.util.ArrayList;
import java.util.List;

/** What a description says of its object files. Only a table's builder sets the fields. */
public final class ElfDraft {
  /** The {@code e_machine} of a description that states none. */
  public static final int NO_MACHINE = 0;

  /** The target's name, which tells apart the machines that have no number. */
  public String target = "";

  public boolean is64Bit;
  public int machine = NO_MACHINE;
  public int flags;

  /** The bits of the flags that all objects of a program share. */
  public int agreedFlags;

  public boolean hasAddends = true;

  /** The numbers that derived relocation types may take, unless the first is above the last. */
  public int firstSpareType = 1;

  public int lastSpareType = 255;
  public int threadPointerOffset;
  public int threadControlBlock;

  /** The name of the symbols that mark where code starts, or empty. */
  public String codeSymbol = "$x";

  /** The section of {@code .attribute}s and their vendor; both are empty if there is none. */
  public String attributeSection = "";

  public String attributeVendor = "";
  public final List<TypeDraft> types = new ArrayList<>();

  /**
   * Whether a relocation applies to a value that only a linker knows, such as a GOT entry's
   * address.
   */
  public boolean needsLinker(Relocation part) {
    for (TypeDraft type : types) {
      if (type.base != TypeDraft.Base.ADDRESS
          && type.base != TypeDraft.Base.PAIRED
          && !type.parts.isEmpty()
          && type.parts.get(0).equals(part)) {
        return true;
      }
    }
    return false;
  }
}
