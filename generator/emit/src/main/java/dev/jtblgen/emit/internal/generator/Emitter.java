package dev.jtblgen.emit.internal.generator;

import dev.jtblgen.model.internal.TargetReader.Part;

/** The parts of a target that can be generated. */
public enum Emitter {
  /** The feature enum and the subtarget class. */
  SUBTARGET,
  /** The enums and the table of registers and their classes. */
  REGISTER_INFO,
  /** The opcode enum and the table of instructions. */
  INSTRUCTION_INFO,
  /** A printer for each {@code AsmWriter}. */
  ASM_WRITER,
  /**
   * The table that the encoder, the decoder and the assembler work from, if there are encodings.
   */
  ASSEMBLY,
  /** The calling conventions. Only for a description whose code is Java. */
  CALLING_CONVENTIONS,
  /** The instruction selector and the expander. Only for a description whose code is Java. */
  SELECTOR,
  /** The searchable tables, their enums, and the instruction mappings. They need no target. */
  SEARCHABLE_TABLES;

  /** What must be read of the target. */
  Part part() {
    return switch (this) {
      case SUBTARGET, SEARCHABLE_TABLES -> Part.SUBTARGET;
      case REGISTER_INFO -> Part.REGISTERS;
      case INSTRUCTION_INFO -> Part.INSTRUCTIONS;
      case ASM_WRITER, ASSEMBLY, CALLING_CONVENTIONS, SELECTOR -> Part.EVERYTHING;
    };
  }

  boolean needsJavaCode() {
    return this == CALLING_CONVENTIONS || this == SELECTOR;
  }
}
