package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Bytes;

/**
 * Where an argument or a result is in a frame: a register slot, or an offset in the frame's bytes.
 *
 * @param size in bytes; 0 for a constant, which fits any scalar
 */
record ArgumentLocation(boolean inRegister, int index, int size) {
  static ArgumentLocation of(Symbol symbol, Token name) {
    if (symbol instanceof Symbol.Register register
        && register.lanes() == 1
        && register.type() != Type.B128) {
      return new ArgumentLocation(true, register.slot(), register.type().size());
    }
    if (symbol instanceof Symbol.FrameVariable variable && variable.space() == Space.PARAM) {
      return new ArgumentLocation(false, variable.offset(), variable.size());
    }
    throw name.unsupported("expected a scalar register or a .param variable");
  }

  boolean fits(ArgumentLocation formal) {
    return size == 0 ? formal.size <= 8 && Integer.bitCount(formal.size) == 1 : size == formal.size;
  }

  long read(Frame frame) {
    return inRegister ? frame.registers[index] : Bytes.read(frame.bytes, index, size);
  }

  void write(Frame frame, long value) {
    if (inRegister) {
      frame.registers[index] = value & (-1L >>> (64 - 8 * size));
    } else {
      Bytes.write(frame.bytes, index, size, value);
    }
  }

  void copy(Frame from, ArgumentLocation target, Frame to) {
    if (inRegister || target.inRegister) {
      target.write(to, read(from));
    } else {
      System.arraycopy(from.bytes, index, to.bytes, target.index, size);
    }
  }
}
