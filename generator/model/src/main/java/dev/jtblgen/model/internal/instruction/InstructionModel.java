package dev.jtblgen.model.internal.instruction;

import java.util.List;

/** The checked instructions of a target, and the named fields of their {@code TSFlags}. */
public record InstructionModel(List<Instruction> instructions, List<FlagField> flagFields) {
  /** A run of {@code TSFlags} bits that the description fills from {@code field}. */
  public record FlagField(String accessor, String field, int shift, int width) {}
}
