package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.Optional;

/** The text that a {@code ParserMethod} reads. Each method skips blanks, and then what it found. */
public interface OperandScanner {
  /** Whether {@code text} comes next, in either case. */
  boolean accept(String text);

  /** The register that comes next. Of several with its name, it is the one in the class. */
  Optional<MachineOperand> register(RegisterClass registerClass);

  /** The expression that comes next: a number, or a symbol that the assembler will resolve. */
  Optional<MachineOperand> expression();

  /** The name that comes next, or the empty string. */
  String name();
}
