package dev.jtblgen.mc.internal.table;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.hooks.Hook;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kind of operand that is spelled as words or that has hooks. Only a table's builder sets it. */
public final class Style {
  public final int parts;
  public final Map<Long, String> spellings = new LinkedHashMap<>();

  /** Every spelling that the assembler accepts, including those that are never printed. */
  public final List<Map.Entry<Long, String>> readSpellings = new ArrayList<>();

  /** The field of each register, unless that is its encoding. */
  public final Map<Register, Long> registerFields = new LinkedHashMap<>();

  public Hook.@Nullable OperandEncoder encoding;
  public Hook.@Nullable OperandDecoder decoding;
  public Hook.@Nullable OperandParser parsing;
  public Hook.@Nullable OperandPrinter printing;
  public @Nullable LongPredicate validity;
  public @Nullable LongPredicate condition;
  public @Nullable Supplier<List<MachineOperand>> fallback;
  public @Nullable Function<Opcode, List<MachineOperand>> implied;
  public boolean isUnsigned;

  private final String name;

  public Style(String name, int parts) {
    this.name = name;
    this.parts = parts;
  }

  public boolean takes(long value) {
    return (validity == null || validity.test(value))
        && (condition == null || condition.test(value));
  }

  /** What the decoding hook makes of {@code bits}, or null if they are not valid. */
  public @Nullable List<MachineOperand> decode(long bits) {
    List<MachineOperand> found = requireNonNull(decoding).decode(bits).orElse(null);
    return found == null ? null : counted(found);
  }

  public List<MachineOperand> impliedParts(Form owner) {
    return counted(requireNonNull(implied).apply(owner.descriptor.opcode()));
  }

  /** Checks that a hook returned one operand for each part, and returns those operands. */
  public List<MachineOperand> counted(List<MachineOperand> given) {
    if (given.size() != parts) {
      throw new IllegalStateException(
          "a hook of " + name + " gave " + given + " for " + parts + " operands");
    }
    return given;
  }
}
