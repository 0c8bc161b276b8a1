package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.hooks.Hook;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.internal.table.Style;
import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * A kind of operand that is spelled as words or that has hooks. For generated code, which gets it
 * from {@link AssemblyTable.Builder#style}.
 */
public final class OperandStyle {
  private final Style style;

  OperandStyle(Style style) {
    this.style = style;
  }

  /** Adds a case of an enumeration. */
  public OperandStyle spelled(long value, String spelling) {
    style.spellings.put(value, spelling);
    return alsoRead(value, spelling);
  }

  /** Adds a spelling of a case that is read and never printed. */
  public OperandStyle alsoRead(long value, String spelling) {
    style.readSpellings.add(Map.entry(value, spelling));
    return this;
  }

  /** Encodes a register as {@code field}, in place of its {@code HWEncoding}. */
  public OperandStyle numbered(Register register, long field) {
    style.registerFields.put(register, field);
    return this;
  }

  /** Sets the hook that encodes. */
  public OperandStyle encodedBy(Hook.OperandEncoder hook) {
    style.encoding = hook;
    return this;
  }

  /** Sets the hook that decodes. */
  public OperandStyle decodedBy(Hook.OperandDecoder hook) {
    style.decoding = hook;
    return this;
  }

  /** Sets the hook that parses. */
  public OperandStyle parsedBy(Hook.OperandParser hook) {
    style.parsing = hook;
    return this;
  }

  /** Sets the hook that prints the operand in an alias. */
  public OperandStyle printedBy(Hook.OperandPrinter hook) {
    style.printing = hook;
    return this;
  }

  /** Sets the {@code MCOperandPredicate}, which aliases, compressions and the assembler check. */
  public OperandStyle validIf(LongPredicate test) {
    style.validity = test;
    return this;
  }

  /** Sets a test that only the assembler checks. */
  public OperandStyle assembledIf(LongPredicate test) {
    style.condition = test;
    return this;
  }

  /** Lets assembly leave the operand out, and sets the hook that then gives its parts. */
  public OperandStyle optional(Supplier<List<MachineOperand>> hook) {
    style.fallback = hook;
    return this;
  }

  /** Sets the hook that gives its parts in an instruction that has no bits for them. */
  public OperandStyle impliedBy(Function<Opcode, List<MachineOperand>> hook) {
    style.implied = hook;
    return this;
  }

  /** Keeps negative numbers out of its field. */
  public OperandStyle unsigned() {
    style.isUnsigned = true;
    return this;
  }
}
