package dev.jtblgen.mc.call;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.register.Register;
import java.util.List;

/** Where an argument is passed. Only jtblgen implements it, and later releases may add kinds. */
public interface Location {
  /** The type in which it travels, which may be wider than its own. */
  ValueType type();

  /** Its places: itself, unless it is {@link InPieces}. */
  default List<Location> pieces() {
    return List.of(this);
  }

  /**
   * A whole argument, cut into pieces of one type. The last piece of a {@code byval} argument may
   * be of the type {@link ValueType#OTHER}, and is then all the bytes that are left.
   *
   * @param members the types in which its numbers travel, each in pieces of its own
   */
  record InPieces(ValueType type, List<ValueType> members, List<Location> pieces)
      implements Location {}

  /** In a register. */
  record InRegister(ValueType type, Register register) implements Location {}

  /** In the argument area. */
  record OnStack(ValueType type, long offset, long bytes) implements Location {}
}
