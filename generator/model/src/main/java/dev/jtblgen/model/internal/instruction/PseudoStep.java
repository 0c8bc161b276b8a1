package dev.jtblgen.model.internal.instruction;

import java.util.List;

/** An instruction that a pseudo-instruction or an alias stands for, with all of its operands. */
public record PseudoStep(String opcode, List<Source> sources) {
  /** Where one operand comes from. */
  public sealed interface Source {}

  public record Copied(int operand) implements Source {}

  /** A relocation of an operand, of a sum or of another relocation. */
  public record Applied(String relocation, Source whole) implements Source {}

  public record Sum(Source whole, long addend) implements Source {}

  /** A part of a register. {@code choices} are the registers that the part may be. */
  public record SubRegister(String index, Source whole, List<String> choices) implements Source {}

  public record FixedRegister(String name) implements Source {}

  public record NoRegister() implements Source {}

  public record FixedNumber(long value) implements Source {}
}
