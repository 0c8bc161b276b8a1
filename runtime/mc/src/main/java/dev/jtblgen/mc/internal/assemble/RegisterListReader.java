package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.RegisterList;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.OptionalLong;
import java.util.function.ObjIntConsumer;

/** Reads a list of registers, such as <code>{r4-r7, lr}</code>, as a mask. */
final class RegisterListReader {
  private final Unit unit;
  private final Cursor cursor;
  private final RegisterList list;
  private final ObjIntConsumer<String> expected;

  /** {@code expected} is told what would have let the list go on, and where. */
  RegisterListReader(Unit unit, Cursor cursor, RegisterList list, ObjIntConsumer<String> expected) {
    this.unit = unit;
    this.cursor = cursor;
    this.list = list;
    this.expected = expected;
  }

  OptionalLong read() {
    if (!require(list.open())) {
      return OptionalLong.empty();
    }
    long mask = 0;
    int end;
    do {
      long item = item();
      if (item == 0) {
        return OptionalLong.empty();
      }
      mask |= item;
      end = cursor.at;
    } while (cursor.accept(list.separator().strip())
        && (!list.close().isBlank() || isMemberNext()));
    cursor.at = end;
    return require(list.close()) ? OptionalLong.of(mask) : OptionalLong.empty();
  }

  /** With no closing bracket, the separator may also be the one between operands. */
  private boolean isMemberNext() {
    int at = cursor.at;
    boolean isMember = member() >= 0;
    cursor.at = at;
    return isMember;
  }

  /** The mask of a register or a range, or 0. */
  private long item() {
    long low = member();
    if (low < 0 || list.rangeMark().isBlank() || !cursor.accept(list.rangeMark().strip())) {
      return low < 0 ? 0 : 1L << low;
    }
    int at = cursor.at;
    long high = member();
    if (high >= 0 && high < low) {
      expected.accept("a register that is not below the start of the range", at);
    }
    return high < low ? 0 : (2L << high) - (1L << low);
  }

  /** The encoding of the member of the class that comes next, or -1. */
  private long member() {
    int at = cursor.at;
    RegisterInfo registers = unit.table.registers;
    for (MachineOperand.PhysicalRegister each : unit.vocabulary.registers(cursor)) {
      if (registers.contains(list.registerClass(), each.register())) {
        return registers.describe(each.register()).encoding();
      }
    }
    expected.accept("a register of " + list.registerClass().name(), at);
    return -1;
  }

  private boolean require(String text) {
    boolean isThere = cursor.accept(text.strip());
    if (!isThere) {
      expected.accept("'" + text.strip() + "'", cursor.at);
    }
    return isThere;
  }
}
