package dev.jtblgen.verify.internal.logic;

import dev.jtblgen.mc.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Unknown bytes in any number of address spaces, and what has been stored over them. */
public final class Memory {
  /** One byte that is stored if {@code condition} holds. */
  public record Write(Expr condition, int space, Expr address, Expr value) {}

  private final boolean isBigEndian;
  private final List<Write> writes = new ArrayList<>();
  private final List<Expr> addresses = new ArrayList<>();

  public Memory(boolean isBigEndian) {
    this.isBigEndian = isBigEndian;
  }

  public List<Write> writes() {
    return Collections.unmodifiableList(writes);
  }

  /** The address of each byte that has been read or written. */
  public List<Expr> addresses() {
    return List.copyOf(addresses);
  }

  public Expr load(ValueType type, int space, Expr address) {
    List<Expr> bytes = new ArrayList<>();
    for (int at = 0; at < type.bytes(); at++) {
      bytes.add(byteAt(space, address.plus(offsetOf(at, type))));
    }
    return address.pool().join(bytes).unsigned(type.bits()).as(type);
  }

  public void store(Expr condition, int space, Expr address, Expr value) {
    ValueType type = value.type();
    Expr bits = value.unsigned(type.bytes() * Byte.SIZE);
    for (int at = 0; at < type.bytes() && !condition.isZero(); at++) {
      Expr part = bits.slice(at * Byte.SIZE, Byte.SIZE);
      Expr place = address.plus(offsetOf(at, type));
      addresses.add(place);
      writes.add(new Write(condition, space, place, part));
    }
  }

  /** Where a byte lies, counted from the lowest. In either order a vector starts with lane 0. */
  private int offsetOf(int index, ValueType type) {
    int size = type.element().bytes();
    return isBigEndian ? index - index % size + size - 1 - index % size : index;
  }

  private Expr byteAt(int space, Expr address) {
    addresses.add(address);
    Expr value = address.pool().initialByte(space, address.unsigned(Long.SIZE));
    for (Write write : writes) {
      if (write.space == space) {
        int width = Math.max(address.width(), write.address.width());
        Expr isHere = write.address.unsigned(width).isEqualTo(address.unsigned(width));
        value = write.condition.and(isHere).select(write.value, value);
      }
    }
    return value;
  }
}
