package dev.jtblgen.mc.instruction;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The numbers that an immediate operand takes. Immutable. */
public final class ImmediateRange {
  private final long least;
  private final long most;
  private final long multipleOf;
  private final boolean isRelative;
  private final int origin;

  ImmediateRange(long least, long most, long multipleOf, boolean isRelative, int origin) {
    this.least = least;
    this.most = most;
    this.multipleOf = multipleOf;
    this.isRelative = isRelative;
    this.origin = origin;
  }

  /** The multiples of {@code multipleOf} from {@code least} to {@code most}. */
  public static ImmediateRange of(long least, long most, long multipleOf) {
    return new ImmediateRange(least, most, multipleOf, false, 0);
  }

  /** The lowest. */
  public long least() {
    return least;
  }

  /** The highest. */
  public long most() {
    return most;
  }

  /** What each is a multiple of; 1 for any. */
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

  /** Whether {@code value} is one of the numbers. */
  public boolean contains(long value) {
    return value >= least && value <= most && value % multipleOf == 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ImmediateRange that
        && least == that.least
        && most == that.most
        && multipleOf == that.multipleOf
        && isRelative == that.isRelative
        && origin == that.origin;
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
