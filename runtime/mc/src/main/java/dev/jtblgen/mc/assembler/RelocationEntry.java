package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.internal.table.TypeDraft;
import java.util.List;

/** One relocation type. For generated code, which gets it from {@link ElfSettings}. */
public final class RelocationEntry {
  private final TypeDraft draft;

  RelocationEntry(TypeDraft draft) {
    this.draft = draft;
  }

  /** Sets the functions that are applied to the value, such as {@code %hi}, the innermost first. */
  public RelocationEntry parts(Relocation... parts) {
    draft.parts = List.of(parts);
    return this;
  }

  /** Restricts the type to the instructions in which another operand has this value. */
  public RelocationEntry where(String operand, long value) {
    draft.conditions.put(operand, value);
    return this;
  }

  /** Makes the value relative to the address of the relocation itself. */
  public RelocationEntry relative() {
    draft.isRelative = true;
    return this;
  }

  /** Truncates a value that does not fit, instead of reporting an overflow. */
  public RelocationEntry unchecked() {
    draft.isChecked = false;
    return this;
  }

  /**
   * Makes the linker refuse a value that is not an unsigned number of {@code bits} bits, before its
   * parts are taken.
   */
  public RelocationEntry wholeBits(int bits) {
    draft.wholeBits = bits;
    return this;
  }

  /** Makes the linker ignore the addend. */
  public RelocationEntry withoutAddend() {
    draft.usesAddend = false;
    return this;
  }

  /** Keeps the assembler from using the type. */
  public RelocationEntry linkerOnly() {
    draft.isWritten = false;
    return this;
  }

  /** Adds the value to the contents of the relocated field. */
  public RelocationEntry adds() {
    draft.action = TypeDraft.Action.ADD;
    return this;
  }

  /** Subtracts the value from the contents of the relocated field. */
  public RelocationEntry subtracts() {
    draft.action = TypeDraft.Action.SUBTRACT;
    return this;
  }

  /** Resolves a thread-local symbol to its offset from the thread pointer. */
  public RelocationEntry threadPointerOffset() {
    return of(TypeDraft.Base.THREAD_POINTER_OFFSET);
  }

  /** Resolves a thread-local symbol to its offset in the thread's TLS block. */
  public RelocationEntry threadBlockOffset() {
    return of(TypeDraft.Base.THREAD_BLOCK_OFFSET);
  }

  /** Resolves the symbol to the address of its entry in the global offset table. */
  public RelocationEntry gotEntry() {
    return of(TypeDraft.Base.GOT_ENTRY);
  }

  /**
   * Resolves the symbol to the address of a GOT entry that holds its offset from the thread
   * pointer.
   */
  public RelocationEntry gotThreadEntry() {
    return of(TypeDraft.Base.GOT_THREAD_ENTRY);
  }

  /**
   * Takes the value from the PC-relative relocation at the symbol's address, as RISC-V's {@code
   * %pcrel_lo} does.
   */
  public RelocationEntry pairedDistance() {
    return of(TypeDraft.Base.PAIRED);
  }

  private RelocationEntry of(TypeDraft.Base base) {
    draft.base = base;
    return this;
  }
}
