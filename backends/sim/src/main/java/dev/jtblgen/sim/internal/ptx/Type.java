package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.floats.FloatFormat;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The type of a register, a variable or an instruction. */
enum Type {
  PRED(1),
  B8(8),
  B16(16),
  B32(32),
  B64(64),
  B128(128),
  U8(8),
  U16(16),
  U32(32),
  U64(64),
  S8(8),
  S16(16),
  S32(32),
  S64(64),
  F16(16),
  BF16(16),
  F32(32),
  F64(64),
  U16X2(32),
  S16X2(32),
  F16X2(32),
  BF16X2(32),
  F32X2(64);

  static final Set<Type> BITS = Set.of(B16, B32, B64);
  static final Set<Type> INTEGERS = Set.of(U16, U32, U64, S16, S32, S64);
  static final Set<Type> WORDS = Set.of(U32, U64, S32, S64);
  static final Set<Type> FLOATS = Set.of(F16, BF16, F32, F64, F16X2, BF16X2, F32X2);

  /** The types of {@code mov} and {@code selp}. */
  static final Set<Type> VALUES = with(INTEGERS, B16, B32, B64, F32, F64);

  private static final Map<String, Type> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Type::toString, type -> type));

  final int bits;
  final long mask;

  /** Shifting left and back by this much sign-extends a signed value and keeps any other. */
  final int signShift;

  Type(int bits) {
    this.bits = bits;
    this.mask = -1L >>> Math.max(0, 64 - bits);
    this.signShift = isSigned() && !name().endsWith("X2") ? 64 - bits : 0;
  }

  static @Nullable Type named(String directive) {
    return BY_NAME.get(directive);
  }

  static Set<Type> with(Set<Type> types, Type... more) {
    Set<Type> union = EnumSet.copyOf(types);
    union.addAll(List.of(more));
    return Collections.unmodifiableSet(union);
  }

  int size() {
    return (bits + 7) / 8;
  }

  /** A 128-bit register has two slots, of which the first holds the low half. */
  int slots() {
    return (bits + 63) / 64;
  }

  boolean isSigned() {
    return name().charAt(0) == 'S';
  }

  boolean isFloat() {
    return name().contains("F");
  }

  boolean isUntyped() {
    return name().charAt(0) == 'B' && !isFloat();
  }

  boolean isPair() {
    return element() != this;
  }

  /** The type of each half of a pair; any other type is its own element. */
  Type element() {
    return switch (this) {
      case U16X2 -> U16;
      case S16X2 -> S16;
      case F16X2 -> F16;
      case BF16X2 -> BF16;
      case F32X2 -> F32;
      default -> this;
    };
  }

  /** The type of the same kind with another width. */
  Type resized(int width) {
    return valueOf(name().substring(0, 1) + width);
  }

  FloatFormat format() {
    return switch (element()) {
      case F16 -> FloatFormat.HALF;
      case BF16 -> FloatFormat.BFLOAT16;
      case F32 -> FloatFormat.SINGLE;
      case F64 -> FloatFormat.DOUBLE;
      default -> throw new IllegalStateException(this + " is not a float type");
    };
  }

  /** Cuts a value to this width, then extends it by this type's sign. */
  long extend(long value) {
    return (value & mask) << signShift >> signShift;
  }

  /** The signed or unsigned order of two extended values. */
  int compare(long a, long b) {
    return this == U64 || this == B64 ? Long.compareUnsigned(a, b) : Long.compare(a, b);
  }

  long least() {
    return isSigned() ? -1L << (bits - 1) : 0;
  }

  long greatest() {
    return isSigned() ? mask >>> 1 : mask;
  }

  @Override
  public String toString() {
    return "." + name().toLowerCase(Locale.ROOT);
  }
}
