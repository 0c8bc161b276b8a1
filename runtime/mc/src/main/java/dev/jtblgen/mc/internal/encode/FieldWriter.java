package dev.jtblgen.mc.internal.encode;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.hooks.Hook;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.internal.table.BitLayout;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Style;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.List;
import java.util.OptionalLong;

/** Checks that operands fit their fields, and writes them there. */
final class FieldWriter {
  private static final int MOST_LISTED = 8;

  private final Table table;

  FieldWriter(Table table) {
    this.table = table;
  }

  /** Fills the fields. That of a symbol is left 0, and its places are set in {@code unknown}. */
  byte[] write(Form form, MachineInstruction instruction, long[] unknown) {
    BitLayout layout = form.layout();
    long[] words = layout.value.clone();
    for (Form.Stored place : form.stored()) {
      boolean isKnown = true;
      for (int part = 0; part < place.parts(); part++) {
        isKnown &= !(instruction.operand(place.index() + part) instanceof MachineOperand.Symbolic);
      }
      if (isKnown) {
        place.field().write(valueOf(form, place, instruction), words);
      } else {
        place.field().write(-1, unknown);
      }
    }
    Hook.PostEncoder adjustment = form.adjustment;
    if (adjustment != null) {
      layout.setNumber(adjustment.adjust(instruction, layout.toNumber(words)), words);
    } else {
      requireImplied(form, instruction);
    }
    return layout.toBytes(words);
  }

  /** An operand that has no bits would be dropped silently, so it must have the implied value. */
  private static void requireImplied(Form form, MachineInstruction instruction) {
    for (int index = 0; index < form.operands.size(); index++) {
      MachineOperand constant = form.constantAt(index);
      if (constant != null && !constant.equals(instruction.operand(index))) {
        throw new OperandMismatch(index, "has no encoding");
      }
    }
    for (Form.Slot slot : form.unstored()) {
      List<MachineOperand> parts = requireNonNull(slot.style()).impliedParts(form);
      if (!parts.equals(
          instruction.operands().subList(slot.index(), slot.index() + parts.size()))) {
        throw new OperandMismatch(slot.index(), "has no encoding");
      }
    }
  }

  private long valueOf(Form form, Form.Stored place, MachineInstruction instruction) {
    Style style = place.style();
    BitLayout.Field field = place.field();
    int index = place.index();
    boolean isCheckedByDecoding = style != null && style.decoding != null && table.hasLooseOperands;
    long value;
    if (style != null && style.encoding != null) {
      OptionalLong bits = style.encoding.encode(instruction, index);
      if (bits.isEmpty()
          || !(isCheckedByDecoding || Ranges.ofUndeclared(place).contains(bits.getAsLong()))) {
        throw new OperandMismatch(index, "has no encoding");
      }
      value = bits.getAsLong();
    } else if (instruction.operand(index) instanceof MachineOperand.PhysicalRegister physical) {
      long encoding = table.registers.describe(physical.register()).encoding();
      return style == null
          ? encoding
          : style.registerFields.getOrDefault(physical.register(), encoding);
    } else if (instruction.operand(index) instanceof MachineOperand.NoRegister) {
      value = 0;
    } else {
      value = instruction.immediate(index);
      if (style != null && !style.spellings.isEmpty() && !style.spellings.containsKey(value)) {
        throw new OperandMismatch(index, "has no case " + value);
      }
      ImmediateRange range = form.rangeOf(index);
      if (range != null && range.code().isPresent()) {
        Ranges.requireIn(range, value, index);
        return range.code().get().encode(value).orElseThrow();
      }
      // The generator has checked that a declared range fits the field.
      if (range == null && !isCheckedByDecoding) {
        Ranges.requireIn(Ranges.ofUndeclared(place), value, index);
        long lost =
            (value ^ place.preset())
                & ~field.stored
                & (-1L >>> (Long.SIZE - Ranges.widthOf(place)));
        if (lost != 0) {
          int bit = Long.numberOfTrailingZeros(lost);
          throw new OperandMismatch(
              index, "must have bit " + bit + ((value >>> bit & 1) == 0 ? " set" : " clear"));
        }
      }
    }
    if (style != null && isCheckedByDecoding) {
      RoundTrip.require(style, place, value, instruction);
    }
    return value;
  }

  void requireIn(RegisterClass registerClass, Register register, int index) {
    if (!table.registers.contains(registerClass, register)) {
      List<String> names =
          table.registers.describe(registerClass).members().stream().map(this::nameOf).toList();
      String listed =
          String.join(", ", names.subList(0, Math.min(names.size(), MOST_LISTED)))
              + (names.size() > MOST_LISTED ? ", ..." : "");
      throw new OperandMismatch(
          index,
          "must be a register of %s (%s), not %s"
              .formatted(registerClass.name(), listed, nameOf(register)));
    }
  }

  private String nameOf(Register register) {
    return table.registers.describe(register).assemblyName();
  }
}
