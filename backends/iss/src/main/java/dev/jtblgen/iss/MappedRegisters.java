package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.memory.Memory;
import dev.jtblgen.iss.internal.memory.Overlay;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.BitValue;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The registers that also have addresses in memory. */
final class MappedRegisters {
  private final Memory memory;
  private final Registers registers;
  private final Map<Address, Part> parts = new HashMap<>();

  private record Address(int space, long address) {}

  /** The byte of a register that starts at a bit. */
  private record Part(Register register, int shift) {}

  MappedRegisters(Behaviours behaviours, Memory memory, Registers registers) {
    this.memory = memory;
    this.registers = registers;
    for (Behaviours.Mapped mapped : behaviours.mapped()) {
      int space = mapped.space();
      long start = mapped.address();
      int bytes = registers.type(mapped.register()).bytes();
      for (int at = 0; at < bytes; at++) {
        int shift = Byte.SIZE * (memory.isBigEndian() ? bytes - 1 - at : at);
        parts.put(new Address(space, start + at), new Part(mapped.register(), shift));
      }
      memory
          .space(space)
          .add(
              new Overlay(
                  new Range(start, bytes),
                  (offset, size) -> load(space, start + offset, size),
                  (offset, size, value) -> store(space, start + offset, size, value)));
    }
  }

  private @Nullable Part part(int space, long address) {
    return parts.isEmpty() ? null : parts.get(new Address(space, address));
  }

  /** Whether a register lies at an address. */
  boolean has(int space, long address) {
    return part(space, address) != null;
  }

  /** One byte of a register, or else of the memory there. */
  long peek(int space, long address) {
    Part part = part(space, address);
    return part == null
        ? memory.space(space).peek(address)
        : registers.getBits(part.register).bits().shiftRight(part.shift).intValue() & 0xff;
  }

  void poke(int space, long address, int value) {
    Part part = part(space, address);
    if (part == null) {
      memory.space(space).poke(address, value);
    } else {
      BitValue old = registers.getBits(part.register);
      BigInteger change = BigInteger.valueOf(peek(space, address) ^ value).shiftLeft(part.shift);
      registers.setBits(part.register, new BitValue(old.type(), old.bits().xor(change)));
    }
  }

  private long load(int space, long address, int size) {
    long value = 0;
    for (int at = 0; at < size; at++) {
      long next =
          has(space, address + at)
              ? peek(space, address + at)
              : memory.space(space).load(address + at, 1);
      value = memory.join(value, at, next, 1);
    }
    return value;
  }

  private void store(int space, long address, int size, long value) {
    for (int at = 0; at < size; at++) {
      int next = (int) memory.part(value, size, at, 1);
      if (has(space, address + at)) {
        poke(space, address + at, next);
      } else {
        memory.space(space).store(address + at, 1, next);
      }
    }
  }
}
