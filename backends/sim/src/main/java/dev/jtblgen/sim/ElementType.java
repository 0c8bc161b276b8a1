package dev.jtblgen.sim;

import java.util.Locale;

/** The type of a scalar argument, or of a buffer's elements. */
public enum ElementType {
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  F32,
  F64;

  private final int size = Integer.parseInt(name().substring(1)) / 8;

  /** The size of one element, in bytes. */
  public int size() {
    return size;
  }

  /** Whether this is {@code f32} or {@code f64}. */
  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  /** Whether this is a signed integer type. */
  public boolean isSigned() {
    return this == I8 || this == I16 || this == I32 || this == I64;
  }

  /** The name in a launch file, such as {@code u32}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
