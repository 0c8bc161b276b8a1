package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Relocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a description says of one relocation type. Only a table's builder sets the fields. */
public final class TypeDraft {
  /** The {@link #bits} of a ULEB128 number. */
  public static final int LEB128 = 0;

  /** What stands for the symbol in a relocation's sum. */
  public enum Base {
    ADDRESS,
    THREAD_POINTER_OFFSET,
    THREAD_BLOCK_OFFSET,
    GOT_ENTRY,
    GOT_THREAD_ENTRY,
    /** The distance that the relocation at the symbol's address computes. */
    PAIRED;

    public boolean isThreadLocal() {
      return this == THREAD_POINTER_OFFSET
          || this == THREAD_BLOCK_OFFSET
          || this == GOT_THREAD_ENTRY;
    }

    public boolean isInGot() {
      return this == GOT_ENTRY || this == GOT_THREAD_ENTRY;
    }
  }

  /** What a relocation does to its place. */
  public enum Action {
    SET,
    ADD,
    SUBTRACT,
    IGNORE,
    /** Cuts padding down to what an alignment needs. */
    ALIGN
  }

  public final int number;
  public final String name;
  public Action action = Action.SET;
  public Base base = Base.ADDRESS;
  public List<Relocation> parts = List.of();
  public boolean isRelative;
  public boolean isChecked = true;
  public boolean usesAddend = true;

  /** If not 0, the value must be an unsigned number of this width before its parts are taken. */
  public int wholeBits;

  /** Whether the assembler uses the type; the linker takes all. */
  public boolean isWritten = true;

  /** The size of a datum, or of a {@code nop} in padding. */
  public int bits;

  /** An instruction that has the field, or null for data. */
  public @Nullable Opcode opcode;

  public String operand = "";

  /** The values that other operands of the instruction must have, by name. */
  public final Map<String, Long> conditions = new HashMap<>();

  public TypeDraft(int number, String name) {
    this.number = number;
    this.name = name;
  }
}
