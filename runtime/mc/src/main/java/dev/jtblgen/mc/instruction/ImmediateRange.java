package dev.jtblgen.mc.instruction;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The numbers that an immediate operand takes. Immutable. */
public final class ImmediateRange {
  private final long least;
  private final long most;
  private final long multipleOf;
  private final boolean isRelative;
  private final int origin;
  private final int originAlignment;
  private final @Nullable FieldCode code;
  private final @Nullable RegisterList list;

  private ImmediateRange(
      long least,
      long most,
      long multipleOf,
      boolean isRelative,
      int origin,
      int originAlignment,
      @Nullable FieldCode code,
      @Nullable RegisterList list) {
    this.originAlignment = originAlignment;
    this.code = code;
    this.list = list;
    this.least = least;
    this.most = most;
    this.multipleOf = multipleOf;
    this.isRelative = isRelative;
    this.origin = origin;
  }

  /** The multiples of {@code multipleOf} from {@code least} to {@code most}. */
  public static ImmediateRange of(long least, long most, long multipleOf) {
    return new ImmediateRange(least, most, multipleOf, false, 0, 1, null, null);
  }

  /** A copy whose numbers are PC-relative distances to a label; see {@link #originAt}. */
  public ImmediateRange from(int offset, int alignment) {
    return new ImmediateRange(least, most, multipleOf, true, offset, alignment, code, list);
  }

  /** A copy that has only the numbers that {@code field} can encode. */
  public ImmediateRange heldAs(FieldCode field) {
    return new ImmediateRange(
        least, most, multipleOf, isRelative, origin, originAlignment, field, list);
  }

  /** A copy whose numbers are masks of registers. */
  public ImmediateRange naming(RegisterList registers) {
    return new ImmediateRange(
        least, most, multipleOf, isRelative, origin, originAlignment, code, registers);
  }

  /** The lowest number. */
  public long least() {
    return least;
  }

  /** The highest number. */
  public long most() {
    return most;
  }

  /** The alignment of the numbers; 1 if there is none. */
  public long multipleOf() {
    return multipleOf;
  }

  /** Whether the operand is a label, and the number its distance. */
  public boolean isRelative() {
    return isRelative;
  }

  /** For a label, how many bytes after the instruction's start the distance counts from. */
  public int origin() {
    return origin;
  }

  /** For a label, the alignment to which the origin of the distance is rounded down. */
  public int originAlignment() {
    return originAlignment;
  }

  /** For a label, the address that the distance counts from in an instruction at {@code start}. */
  public long originAt(long start) {
    return (start + origin) & -originAlignment;
  }

  /** How the operand's field holds a number, unless the field is the number itself. */
  public Optional<FieldCode> code() {
    return Optional.ofNullable(code);
  }

  /** What the numbers mean, if each is a mask of registers. */
  public Optional<RegisterList> registerList() {
    return Optional.ofNullable(list);
  }

  /** Whether {@code value} is one of the numbers. */
  public boolean contains(long value) {
    return value >= least
        && value <= most
        && value % multipleOf == 0
        && (code == null || code.encode(value).isPresent());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ImmediateRange that
        && least == that.least
        && most == that.most
        && multipleOf == that.multipleOf
        && isRelative == that.isRelative
        && origin == that.origin
        && originAlignment == that.originAlignment
        && Objects.equals(code, that.code)
        && Objects.equals(list, that.list);
  }

  @Override
  public int hashCode() {
    return Objects.hash(least, most, multipleOf, isRelative, origin);
  }

  @Override
  public String toString() {
    return least + " to " + most + " by " + multipleOf;
  }
}
