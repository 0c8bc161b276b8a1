package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Turns instructions into bytes. Thread-safe. */
public final class Encoder {
  private static final int MOST_LISTED = 8;

  private final AssemblyTable table;

  /** Encodes for the subtarget of {@code table}. */
  public Encoder(AssemblyTable table) {
    this.table = table;
  }

  /**
   * The bytes of an instruction, or of its steps. A branch target is given as its distance.
   *
   * @throws IllegalArgumentException if an operand does not fit or is a symbol, or if the subtarget
   *     lacks the instruction
   */
  public byte[] encode(MachineInstruction instruction) {
    Form form = table.formOf(instruction.opcode());
    if (instruction.operands().size() < form.operands.size()) {
      throw new IllegalArgumentException(
          form.name() + " has " + form.operands.size() + " operands");
    }
    List<Lowering.Actual> actuals = new ArrayList<>();
    for (MachineOperand operand : instruction.operands().subList(0, form.operands.size())) {
      if (!(operand instanceof MachineOperand.Immediate
          || operand instanceof MachineOperand.PhysicalRegister)) {
        throw new IllegalArgumentException(operand + " of " + form.name() + " has no encoding");
      }
      actuals.add(Lowering.Actual.of(operand, actuals.size()));
    }
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      new Lowering(table).lower(form, actuals, 0).forEach(code -> bytes.writeBytes(code.bytes()));
      return bytes.toByteArray();
    } catch (Misfit misfit) {
      String subject =
          misfit.operand < 0 ? "" : "$" + form.operands.get(misfit.operand).name() + " of ";
      throw new IllegalArgumentException(subject + form.name() + " " + misfit.reason, misfit);
    }
  }

  /** Fills the fields. That of a symbol is left 0, and its places are set in {@code unknown}. */
  byte[] encode(Form form, MachineInstruction instruction, long[] unknown) {
    BitLayout layout = form.layout();
    long[] words = layout.value.clone();
    for (BitLayout.Field field : layout.fields) {
      int index = form.indexOf(field.name);
      OperandStyle style = form.styleOf(field.name);
      List<MachineOperand> parts =
          instruction.operands().subList(index, index + (style == null ? 1 : style.parts));
      if (parts.stream().anyMatch(MachineOperand.Symbol.class::isInstance)) {
        field.write(-1, unknown);
      } else {
        field.write(valueOf(form, field, index, instruction), words);
      }
    }
    AssemblyEntry.Adjustment adjustment = form.adjustment;
    return layout.toBytes(
        adjustment == null
            ? words
            : layout.fromNumber(adjustment.adjust(instruction, layout.toNumber(words))));
  }

  private long valueOf(
      Form form, BitLayout.Field field, int index, MachineInstruction instruction) {
    OperandStyle style = form.styleOf(field.name);
    if (style != null && style.encoding != null) {
      OptionalLong bits = style.encoding.encode(instruction, index);
      if (bits.isEmpty() || !rangeOf(field).contains(bits.getAsLong())) {
        throw new Misfit(index, "has no encoding");
      }
      return bits.getAsLong();
    }
    if (instruction.operand(index) instanceof MachineOperand.PhysicalRegister physical) {
      return table.registers.describe(physical.register()).encoding();
    }
    long value = instruction.immediate(index);
    if (style != null && !style.spellings.isEmpty() && !style.spellings.containsKey(value)) {
      throw new Misfit(index, "has no case " + value);
    }
    // The generator has seen to it that a declared range fits the field.
    if (form.rangeOf(index) == null) {
      requireIn(rangeOf(field), value, index);
      long lost = value & ~field.stored & (-1L >>> (Long.SIZE - field.width));
      if (lost != 0) {
        throw new Misfit(index, "must have bit " + Long.numberOfTrailingZeros(lost) + " clear");
      }
    }
    return value;
  }

  /** A field takes a number of its width, written signed or unsigned. */
  private static ImmediateRange rangeOf(BitLayout.Field field) {
    return new ImmediateRange(
        -1L << (field.width - 1),
        -1L >>> Math.max(1, Long.SIZE - field.width),
        Long.lowestOneBit(field.stored),
        false,
        0);
  }

  static void requireIn(ImmediateRange range, long value, int index) {
    if (range.contains(value)) {
      return;
    }
    long step = range.multipleOf();
    long least = range.least() + Math.floorMod(-(range.least() % step), step);
    String limits = "from " + least + " to " + (range.most() - Math.floorMod(range.most(), step));
    if (range.isRelative()) {
      throw new Misfit(
          index,
          value % step == 0
              ? "is too far: " + value + " bytes away, but the reach is " + limits
              : "is " + value + " bytes away, which is not a multiple of " + step);
    }
    String multiple = step == 1 ? "" : "a multiple of " + step + " ";
    throw new Misfit(index, "must be " + multiple + limits + ", not " + value);
  }

  void requireIn(RegisterClass registerClass, Register register, int index) {
    if (!table.registers.contains(registerClass, register)) {
      List<String> names =
          table.registers.describe(registerClass).members().stream().map(this::nameOf).toList();
      String listed =
          String.join(", ", names.subList(0, Math.min(names.size(), MOST_LISTED)))
              + (names.size() > MOST_LISTED ? ", ..." : "");
      throw new Misfit(
          index,
          "must be a register of %s (%s), not %s"
              .formatted(registerClass.name(), listed, nameOf(register)));
    }
  }

  private String nameOf(Register register) {
    return table.registers.describe(register).assemblyName();
  }
}
