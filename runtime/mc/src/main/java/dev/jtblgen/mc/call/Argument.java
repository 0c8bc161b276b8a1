package dev.jtblgen.mc.call;

import dev.jtblgen.mc.ValueType;
import java.util.Set;

/**
 * A value that a calling convention places.
 *
 * @param type its type
 * @param bytes its size in memory; for one passed by value, the size of what it points to
 * @param alignment its alignment in memory
 * @param attributes what the signature says of it
 */
public record Argument(ValueType type, long bytes, long alignment, Set<Attribute> attributes) {
  /** The attributes that a convention can test. */
  public enum Attribute {
    BY_VALUE,
    IN_REGISTER,
    /** Any argument, even a fixed one, of a function that takes a variable number. */
    IN_VARIADIC_CALL,
    SIGN_EXTEND,
    SPLIT,
    STRUCT_RETURN,
    VARIADIC,
    ZERO_EXTEND,
    /**
     * A pointer in the IR. Only a target with a {@code Machine} distinguishes it from an integer.
     */
    POINTER
  }

  /** Copies the attributes. */
  public Argument {
    attributes = Set.copyOf(attributes);
  }

  /** A plain value, aligned to its size. */
  public static Argument of(ValueType type) {
    return new Argument(type, type.bytes(), Math.max(1, type.bytes()), Set.of());
  }
}
