package dev.jtblgen.sim.internal.ptx;

import org.jspecify.annotations.Nullable;

/** A decoded address operand: a slot plus an offset, wrapping at the width of its register. */
record Pointer(Space space, int slot, long offset, long mask) {
  static Operand.Address operand(Instruction in) {
    Operand operand = in.operand();
    if (operand instanceof Operand.Address address) {
      return address;
    }
    if (operand instanceof Operand.Element) {
      throw operand.token().unsupported("jsim does not model an array's element as an operand");
    }
    throw operand.token().error("expected an address in brackets");
  }

  static Pointer of(Instruction in, Space space, Operand.Address address) {
    Slots slots = in.slots();
    Operand base = address.base();
    if (base instanceof Operand.Literal) {
      return new Pointer(space, slots.source(base, Type.U64), 0, -1);
    }
    Symbol symbol = slots.scope().resolve(base.token());
    Space home = spaceOf(symbol);
    if (home == null) {
      Symbol.Register register = slots.register(base);
      if (register.type().isFloat() || register.type().bits < 32) {
        throw base.token().unsupported("an address register must be a 32- or 64-bit integer");
      }
      return new Pointer(space, register.slot(), address.offset(), register.type().mask);
    }
    if (space != Space.GENERIC && !space.includes(home)) {
      throw base.token().error("'" + base.token().text() + "' is in " + home + " memory");
    }
    return new Pointer(
        home, addressSlot(base.token(), symbol, slots.layout()), address.offset(), -1);
  }

  /** Takes the next operand, which must be an address. */
  static Pointer next(Instruction in, Space space) {
    return of(in, space, operand(in));
  }

  /** The space of a variable, or null for anything else. */
  static @Nullable Space spaceOf(@Nullable Symbol symbol) {
    if (symbol instanceof Symbol.StaticVariable variable) {
      return variable.space();
    }
    return symbol instanceof Symbol.FrameVariable variable ? variable.space() : null;
  }

  /** A slot with the address of a variable in its own space, or of a function. */
  static int addressSlot(Token name, Symbol symbol, FrameLayout layout) {
    if (symbol instanceof Symbol.StaticVariable variable) {
      return layout.constant(variable.region().base());
    }
    if (symbol instanceof Symbol.FrameVariable variable) {
      return layout.addressOf(variable);
    }
    if (symbol instanceof OpaqueObject opaque) {
      return layout.constant(opaque.handle());
    }
    if (symbol instanceof PtxFunction function) {
      return layout.constant(function.address());
    }
    throw name.unsupported("'" + name.text() + "' has no address");
  }

  long address(long[] registers) {
    return (registers[slot] + offset) & mask;
  }
}
