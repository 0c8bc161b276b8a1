package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One operand of a machine instruction; a compound one in a description gives several.
 *
 * @param tiedTo the name of the earlier operand that must have the same register
 * @param type the register class or {@code Operand} record that it is declared with
 */
public record Operand(
    String name, Kind kind, Optional<String> tiedTo, boolean isEarlyClobber, Definition type) {
  /** The numbers that an immediate takes. A branch target has an {@code origin}. */
  public record Range(
      long least,
      long most,
      long multipleOf,
      OptionalInt origin,
      Optional<EncodedOperand> encoded) {
    public boolean contains(long value) {
      return value >= least
          && value <= most
          && value % multipleOf == 0
          && encoded.map(it -> it.takes(value)).orElse(true);
    }

    @Override
    public String toString() {
      if (encoded.isPresent()) {
        return "the values of '" + encoded.get().name() + "'";
      }
      return (multipleOf == 1 ? "" : "multiples of " + multipleOf + " from ")
          + least
          + " to "
          + most;
    }
  }

  /** The range that its type declares. */
  public Optional<Range> range() {
    return kind instanceof Kind.Immediate immediate ? immediate.range() : Optional.empty();
  }

  /** What may stand in an operand. */
  public sealed interface Kind {
    record InClass(String registerClass, boolean takesImmediate) implements Kind {}

    record AnyRegister() implements Kind {}

    record Immediate(
        String record, String type, Optional<OperandEnum> enumeration, Optional<Range> range)
        implements Kind {}
  }
}
