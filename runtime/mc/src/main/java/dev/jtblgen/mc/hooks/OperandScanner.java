package dev.jtblgen.mc.hooks;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.OperandDescriptor;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The text that a {@code ParserMethod} reads. Each method skips blanks, and consumes the text that
 * it matches. Only jtblgen implements it.
 */
public interface OperandScanner {
  /** Whether {@code text} comes next, in either case. */
  boolean accept(String text);

  /**
   * The register that comes next. If several registers have that name, this is the one in the
   * class.
   */
  Optional<MachineOperand> register(RegisterClass registerClass);

  /** The expression that comes next: a number, or a symbol that the assembler will resolve. */
  Optional<MachineOperand> expression();

  /** The expression that comes next, if it names a symbol and has no relocation. */
  Optional<MachineOperand> address();

  /** The operand that is to be read, or the first of its parts. */
  OperandDescriptor expected();

  /** The flat operand at {@code index} of the instruction or alias, if it has been read. */
  Optional<MachineOperand> earlier(int index);

  /** The register or the expression that comes next, whichever the operand's type asks for. */
  Optional<MachineOperand> operand();

  /** The name that comes next, or the empty string. */
  String name();

  /** Runs {@code reader}, and goes back to where it began if it returns false. */
  boolean attempt(BooleanSupplier reader);
}
