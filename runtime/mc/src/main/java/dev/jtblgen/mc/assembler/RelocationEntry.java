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

  /** Sets the parts that are taken of the whole, the innermost first. */
  public RelocationEntry parts(Relocation... parts) {
    draft.parts = List.of(parts);
    return this;
  }

  /** Keeps the type to the instructions in which another operand has a value. */
  public RelocationEntry where(String operand, long value) {
    draft.conditions.put(operand, value);
    return this;
  }

  /** Has the whole count from the relocation's own place. */
  public RelocationEntry relative() {
    draft.isRelative = true;
    return this;
  }

  /** Has a value that does not fit lose its upper bits. */
  public RelocationEntry unchecked() {
    draft.isChecked = false;
    return this;
  }

  /** Has the linker refuse a whole that is no unsigned number of so many bits. */
  public RelocationEntry wholeBits(int bits) {
    draft.wholeBits = bits;
    return this;
  }

  /** Has the linker take the addend for 0. */
  public RelocationEntry withoutAddend() {
    draft.usesAddend = false;
    return this;
  }

  /** Keeps the assembler from using the type. */
  public RelocationEntry linkerOnly() {
    draft.isWritten = false;
    return this;
  }

  /** Has the value added to what the place holds. */
  public RelocationEntry adds() {
    draft.action = TypeDraft.Action.ADD;
    return this;
  }

  /** Has the value subtracted from what the place holds. */
  public RelocationEntry subtracts() {
    draft.action = TypeDraft.Action.SUBTRACT;
    return this;
  }

  /** Has a thread-local symbol stand for its distance from the thread pointer. */
  public RelocationEntry threadPointerOffset() {
    return of(TypeDraft.Base.THREAD_POINTER_OFFSET);
  }

  /** Has a thread-local symbol stand for its offset among the thread's variables. */
  public RelocationEntry threadBlockOffset() {
    return of(TypeDraft.Base.THREAD_BLOCK_OFFSET);
  }

  /** Has the symbol stand for the address of a word that holds its address. */
  public RelocationEntry gotEntry() {
    return of(TypeDraft.Base.GOT_ENTRY);
  }

  /** The same for a word that holds the symbol's distance from the thread pointer. */
  public RelocationEntry gotThreadEntry() {
    return of(TypeDraft.Base.GOT_THREAD_ENTRY);
  }

  /** Has the symbol name another relocation's place, whose distance is the whole. */
  public RelocationEntry pairedDistance() {
    return of(TypeDraft.Base.PAIRED);
  }

  private RelocationEntry of(TypeDraft.Base base) {
    draft.base = base;
    return this;
  }
}
