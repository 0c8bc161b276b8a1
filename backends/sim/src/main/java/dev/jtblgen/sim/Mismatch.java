package dev.jtblgen.sim;

import org.jspecify.annotations.Nullable;

/**
 * A buffer element that is not what the launch expects. Values are spelled as in a launch file.
 * Immutable.
 */
public final class Mismatch {
  private final int argument;
  private final int index;
  private final String actual;
  private final String expected;

  Mismatch(int argument, int index, String actual, String expected) {
    this.argument = argument;
    this.index = index;
    this.actual = actual;
    this.expected = expected;
  }

  /** The buffer's position among all arguments, from 0. */
  public int argument() {
    return argument;
  }

  /** The element's position in the buffer. */
  public int index() {
    return index;
  }

  /** What the kernel left there. */
  public String actual() {
    return actual;
  }

  /** What the launch expects. */
  public String expected() {
    return expected;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mismatch that
        && argument == that.argument
        && index == that.index
        && actual.equals(that.actual)
        && expected.equals(that.expected);
  }

  @Override
  public int hashCode() {
    return 31 * argument + index;
  }

  @Override
  public String toString() {
    return "args[" + argument + "][" + index + "] is " + actual + ", expected " + expected;
  }
}
