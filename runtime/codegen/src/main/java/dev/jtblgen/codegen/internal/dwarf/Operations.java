package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.ir.DebugNode;
import dev.jtblgen.mc.debug.DwarfOutput;
import java.util.List;
import java.util.Optional;

/** The operations of a DWARF expression that computes an address. */
final class Operations {
  static final int ADDR = 0x03;

  private static final int DEREF = 0x06;
  private static final int CONSTS = 0x11;
  private static final int AND = 0x1a;
  private static final int PLUS_UCONST = 0x23;
  private static final int FBREG = 0x91;
  private static final int BREGX = 0x92;
  private static final int DEREF_SIZE = 0x94;

  private final DwarfOutput bytes = new DwarfOutput();

  /** An address in the frame. */
  static Operations inFrame(long offset) {
    Operations operations = new Operations();
    operations.bytes.bytes(FBREG).sleb128(offset);
    return operations;
  }

  /** A register plus an offset, rounded up to {@code alignment} unless that is 0. */
  static Operations fromRegister(int register, long offset, long alignment) {
    Operations operations = new Operations();
    operations.bytes.bytes(BREGX).uleb128(register).sleb128(offset + Math.max(0, alignment - 1));
    if (alignment > 0) {
      operations.bytes.bytes(CONSTS).sleb128(-alignment).bytes(AND);
    }
    return operations;
  }

  /** Appends a {@code !DIExpression}. Empty if that does more than follow pointers and add. */
  Optional<Operations> then(DebugNode expression, int pointerBytes) {
    List<Long> numbers = expression.numbers();
    for (int at = 0; at < numbers.size(); at++) {
      long operation = numbers.get(at);
      if (operation == DEREF) {
        bytes.bytes(DEREF_SIZE, pointerBytes);
      } else if (operation == PLUS_UCONST && ++at < numbers.size()) {
        bytes.bytes(PLUS_UCONST).uleb128(numbers.get(at));
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(this);
  }

  byte[] bytes() {
    return bytes.toByteArray();
  }
}
