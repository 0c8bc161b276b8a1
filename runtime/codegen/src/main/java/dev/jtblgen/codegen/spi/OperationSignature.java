package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An operation and its types, without the values of its operands. The legalizer tries the same
 * rules on all nodes that have one signature.
 *
 * @param name that of an intrinsic or a target node; otherwise empty
 * @param operands the types of the operands, except a condition
 * @param access null unless the operation names memory
 */
public record OperationSignature(
    Operation operation,
    String name,
    ValueType type,
    List<ValueType> operands,
    @Nullable Condition condition,
    @Nullable Access access) {
  /**
   * What an operation reads or writes.
   *
   * @param isIrregular whether it is under-aligned, or its size is not a power of two of bytes
   */
  public record Access(ValueType type, AddressSpace space, boolean isIrregular) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Access that
          && type.equals(that.type)
          && space == that.space
          && isIrregular == that.isIrregular;
    }

    @Override
    public int hashCode() {
      return type.hashCode();
    }
  }

  // A record's own equals and hashCode take tens of milliseconds to link.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OperationSignature that
        && operation == that.operation
        && condition == that.condition
        && type.equals(that.type)
        && name.equals(that.name)
        && operands.equals(that.operands)
        && Objects.equals(access, that.access);
  }

  @Override
  public int hashCode() {
    return 31 * operation.hashCode() + type.hashCode();
  }

  /** The text for a message, such as {@code setcc(i64, i64, setult) -> i1}. */
  @Override
  public String toString() {
    StringJoiner inputs = new StringJoiner(", ", "(", ")").setEmptyValue("");
    for (ValueType operand : operands) {
      inputs.add(operand.toString());
    }
    if (condition != null) {
      inputs.add(word(condition));
    }
    String text =
        (operation == Operation.NAMED ? name : word(operation))
            + inputs
            + (type.equals(ValueType.OTHER) ? "" : " -> " + type);
    if (access == null) {
      return text;
    }
    return "%s%s on %s in %s memory"
        .formatted(
            access.isIrregular ? "an unaligned " : "", text, access.type, word(access.space));
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
