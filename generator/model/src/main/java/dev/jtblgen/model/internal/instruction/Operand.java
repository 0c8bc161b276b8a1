package dev.jtblgen.model.internal.instruction;

import java.util.Optional;

/**
 * One operand of a machine instruction; a compound one in a description gives several.
 *
 * @param tiedTo the name of the earlier operand that must have the same register
 */
public record Operand(String name, Kind kind, Optional<String> tiedTo, boolean isEarlyClobber) {
  /** What may stand in an operand. */
  public sealed interface Kind {
    record InClass(String registerClass, boolean takesImmediate) implements Kind {}

    record AnyRegister() implements Kind {}

    record Immediate(String record, String type, Optional<OperandEnum> enumeration)
        implements Kind {}
  }
}
