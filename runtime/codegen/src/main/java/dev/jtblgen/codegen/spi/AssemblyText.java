package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.instruction.MachineOperand;
import java.util.List;

/**
 * The text of inline assembly, as an operand of the instruction that stands for it. The registers
 * that the pieces name are the operands after the text, counted from 0. A back end prints each
 * piece in its own syntax.
 */
public record AssemblyText(List<Piece> pieces) implements MachineOperand {
  /** Copies the list. */
  public AssemblyText {
    pieces = List.copyOf(pieces);
  }

  /** A part of the text. */
  public sealed interface Piece {}

  /** Characters that are printed as they are. */
  public record Literal(String text) implements Piece {}

  /** What starts a comment. */
  public record CommentMark() implements Piece {}

  /**
   * A value in registers.
   *
   * @param count more than 1 for an integer that no register holds, whose lowest bits come first
   * @param isOutput whether the assembly may write the value
   */
  public record Registers(int first, int count, boolean isOutput) implements Piece {}

  /** The memory whose address is in a register. */
  public record Memory(int register) implements Piece {}

  /** The address of a global. */
  public record Address(MachineOperand.Symbol symbol) implements Piece {}
}
