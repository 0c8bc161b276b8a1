package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.debug.CallFrames;
import dev.jtblgen.mc.debug.DwarfOutput;
import dev.jtblgen.mc.debug.DwarfRegisters;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterDescriptor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Encodes the {@code .cfi} directives of one function. Offsets count bytes. */
final class FrameRules {
  private static final int RESTORE_EXTENDED = 0x06;
  private static final int UNDEFINED = 0x07;
  private static final int SAME_VALUE = 0x08;
  private static final int REGISTER = 0x09;
  private static final int REMEMBER_STATE = 0x0a;
  private static final int RESTORE_STATE = 0x0b;
  private static final int DEF_CFA_REGISTER = 0x0d;
  private static final int OFFSET_EXTENDED_SF = 0x11;
  private static final int DEF_CFA_SF = 0x12;
  private static final int DEF_CFA_OFFSET_SF = 0x13;
  private static final int VAL_OFFSET_SF = 0x15;
  private static final int VAL_EXPRESSION = 0x16;
  private static final int WINDOW_SAVE = 0x2d;

  private static final int OP_CONSTS = 0x11;
  private static final int OP_PLUS = 0x22;
  private static final int OP_DEREF_SIZE = 0x94;

  private final Unit unit;
  private final CallFrames frames;
  private final DwarfRegisters numbers;
  private final Deque<Long> remembered = new ArrayDeque<>();
  private long cfaOffset;
  long returnColumn;

  FrameRules(Unit unit, CallFrames frames, DwarfRegisters numbers) {
    this.unit = unit;
    this.frames = frames;
    this.numbers = numbers;
    this.returnColumn = numbers.returnColumn();
  }

  /**
   * The rules at the first instruction. If GDB does not know the ABI, they also cover the stack
   * pointer and the callee-saved registers.
   */
  DwarfOutput initial() {
    DwarfOutput out = new DwarfOutput();
    int stack = numbers.of(frames.stackPointer());
    cfaOffset = frames.pushedBytes();
    out.bytes(DEF_CFA_SF).uleb128(stack).sleb128(cfaOffset);
    if (frames.linkRegister().isEmpty()) {
      saved(returnColumn, frames.stackBias() - cfaOffset, out);
    }
    if (!frames.isKnownToGdb()) {
      out.bytes(VAL_OFFSET_SF).uleb128(stack).sleb128(0);
      frames.calleeSaved().stream()
          .map(numbers::of)
          .distinct()
          .filter(each -> each != stack && each != returnColumn)
          .forEach(each -> out.bytes(SAME_VALUE).uleb128(each));
    }
    return out;
  }

  /** Reads the operands of the directive {@code .cfi_NAME}, which starts at {@code start}. */
  void read(String name, int start, Cursor cursor, DwarfOutput out) {
    switch (name) {
      case "def_cfa" -> {
        out.bytes(DEF_CFA_SF).uleb128(registerAndComma(cursor));
        cfaOffset = offset(cursor);
        out.sleb128(cfaOffset);
      }
      case "def_cfa_register" -> out.bytes(DEF_CFA_REGISTER).uleb128(register(cursor));
      case "def_cfa_offset", "adjust_cfa_offset" -> {
        cfaOffset = offset(cursor) + (name.startsWith("adjust") ? cfaOffset : 0);
        out.bytes(DEF_CFA_OFFSET_SF).sleb128(cfaOffset);
      }
      case "offset" -> saved(registerAndComma(cursor), offset(cursor), out);
      case "rel_offset" -> saved(registerAndComma(cursor), offset(cursor) - cfaOffset, out);
      case "val_offset" ->
          out.bytes(VAL_OFFSET_SF).uleb128(registerAndComma(cursor)).sleb128(offset(cursor));
      case "register" ->
          out.bytes(REGISTER).uleb128(registerAndComma(cursor)).uleb128(register(cursor));
      case "restore" -> forEachRegister(RESTORE_EXTENDED, cursor, out);
      case "undefined" -> forEachRegister(UNDEFINED, cursor, out);
      case "same_value" -> forEachRegister(SAME_VALUE, cursor, out);
      case "return_column" -> returnColumn = register(cursor);
      case "remember_state" -> {
        remembered.push(cfaOffset);
        out.bytes(REMEMBER_STATE);
      }
      case "restore_state" -> {
        if (remembered.isEmpty()) {
          throw new SourceError(start, cursor.at, "no .cfi_remember_state comes before this");
        }
        cfaOffset = remembered.pop();
        out.bytes(RESTORE_STATE);
      }
      case "escape" -> {
        do {
          out.bytes((int) ExpressionParser.constant(unit, cursor, Byte.MIN_VALUE, 0xFF));
        } while (cursor.accept(","));
      }
      case "window_save", "negate_ra_state" -> out.bytes(WINDOW_SAVE);
      // Only .eh_frame can mark a signal frame.
      case "signal_frame" -> {}
      default -> throw new SourceError(start, cursor.at, "an object cannot hold this rule");
    }
  }

  /**
   * For a machine that it does not know, GDB uses a substitute architecture whose registers are as
   * wide as an address. It would read too much of a narrower slot, so the rule for such a slot is
   * an expression that loads it.
   */
  private void saved(long column, long offset, DwarfOutput out) {
    int bytes = frames.isKnownToGdb() ? frames.addressBytes() : bytesOf(column);
    if (bytes >= frames.addressBytes()) {
      out.bytes(OFFSET_EXTENDED_SF).uleb128(column).sleb128(offset);
      return;
    }
    byte[] load =
        new DwarfOutput()
            .bytes(OP_CONSTS)
            .sleb128(offset)
            .bytes(OP_PLUS, OP_DEREF_SIZE, bytes)
            .toByteArray();
    out.bytes(VAL_EXPRESSION).uleb128(column).uleb128(load.length).append(load);
  }

  private int bytesOf(long column) {
    if (column == returnColumn && frames.linkRegister().isEmpty()) {
      return frames.pushedBytes();
    }
    return numbers.register(column).stream()
        .flatMap(
            register ->
                unit.table.registers.classes().stream()
                    .filter(each -> each.members().contains(register)))
        .mapToInt(RegisterClassDescriptor::bits)
        .map(bits -> Math.max(1, bits / Byte.SIZE))
        .max()
        .orElse(frames.pointerBytes());
  }

  private void forEachRegister(int opcode, Cursor cursor, DwarfOutput out) {
    do {
      out.bytes(opcode).uleb128(register(cursor));
    } while (cursor.accept(","));
  }

  private long offset(Cursor cursor) {
    return ExpressionParser.constant(unit, cursor, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  private long registerAndComma(Cursor cursor) {
    long number = register(cursor);
    cursor.expect(",");
    return number;
  }

  /** A number, a name as instructions spell it, or the name of the register's record. */
  private long register(Cursor cursor) {
    if (Cursor.isDigit(cursor.peek())) {
      return ExpressionParser.constant(unit, cursor, 0, Integer.MAX_VALUE);
    }
    int start = cursor.skip();
    List<MachineOperand.PhysicalRegister> named = unit.vocabulary.registers(cursor);
    if (!named.isEmpty()) {
      return numbers.of(named.get(0).register());
    }
    String word = cursor.word();
    for (RegisterDescriptor each : unit.table.registers.registers()) {
      Register register = each.register();
      if (register.name().equalsIgnoreCase(word) || each.assemblyName().equalsIgnoreCase(word)) {
        return numbers.of(register);
      }
    }
    cursor.at = start;
    throw cursor.expected("a register, or its DWARF number");
  }
}
