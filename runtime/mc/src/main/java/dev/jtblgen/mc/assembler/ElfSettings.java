package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.internal.table.ElfDraft;
import dev.jtblgen.mc.internal.table.TypeDraft;

/**
 * The records of {@code jtblgen/Objects.td}. For generated code, which gets the settings from the
 * builder of an {@link AssemblyTable}.
 */
public final class ElfSettings {
  private final AssemblyTable.Builder table;
  private final ElfDraft draft;

  ElfSettings(AssemblyTable.Builder table, ElfDraft draft) {
    this.table = table;
    this.draft = draft;
  }

  /** Sets the target's name and the class of its files. */
  public ElfSettings target(String name, boolean is64Bit) {
    draft.target = name;
    draft.is64Bit = is64Bit;
    return this;
  }

  /**
   * Sets {@code e_machine}. This also clears the numbers for derived relocation types, and the
   * mapping symbols.
   */
  public ElfSettings machine(int number, boolean hasAddends) {
    draft.machine = number;
    draft.hasAddends = hasAddends;
    return spareTypes(1, 0).codeSymbol("");
  }

  /** Sets bits of {@code e_flags}, if all the predicates hold. */
  public ElfSettings flags(int bits, String... predicates) {
    draft.flags |= table.missing(predicates).isEmpty() ? bits : 0;
    return this;
  }

  /** Sets the bits of {@code e_flags} in which an object must agree with the description. */
  public ElfSettings agreedFlags(int mask) {
    draft.agreedFlags = mask;
    return this;
  }

  /** Sets the numbers that derived relocation types may take. */
  public ElfSettings spareTypes(int first, int last) {
    draft.firstSpareType = first;
    draft.lastSpareType = last;
    return this;
  }

  /** Sets where the thread pointer is, as the fields of {@code ElfMachine} with these names do. */
  public ElfSettings threads(int threadPointerOffset, int threadControlBlock) {
    draft.threadPointerOffset = threadPointerOffset;
    draft.threadControlBlock = threadControlBlock;
    return this;
  }

  /** Sets the name of the symbols that mark where code starts. */
  public ElfSettings codeSymbol(String name) {
    draft.codeSymbol = name;
    return this;
  }

  /** Sets where {@code .attribute} writes. */
  public ElfSettings attributes(String section, String vendor) {
    draft.attributeSection = section;
    draft.attributeVendor = vendor;
    return this;
  }

  /** Adds a relocation type for the field of an operand. */
  public RelocationEntry operand(int number, String name, Opcode opcode, String operand) {
    TypeDraft type = add(number, name);
    type.opcode = opcode;
    type.operand = operand;
    return new RelocationEntry(type);
  }

  /** Adds a relocation type for the low bits of a datum, or for a ULEB128 if there are none. */
  public RelocationEntry data(int number, String name, int bits) {
    TypeDraft type = add(number, name);
    type.bits = bits;
    return new RelocationEntry(type);
  }

  /** Adds a relocation type that changes nothing. */
  public void marker(int number, String name) {
    add(number, name).action = TypeDraft.Action.IGNORE;
  }

  /** Adds a relocation type for padding that the linker cuts down to an alignment. */
  public void padding(int number, String name, int nopBytes) {
    TypeDraft type = add(number, name);
    type.action = TypeDraft.Action.ALIGN;
    type.bits = nopBytes * Byte.SIZE;
  }

  private TypeDraft add(int number, String name) {
    TypeDraft type = new TypeDraft(number, name);
    draft.types.add(type);
    return type;
  }
}
