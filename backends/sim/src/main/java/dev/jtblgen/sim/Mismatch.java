package dev.jtblgen.sim;

/**
 * A buffer element that is not what the launch expects. Values are spelled as in a launch file.
 *
 * @param argument the buffer's position among all arguments, from 0
 */
public record Mismatch(int argument, int index, String actual, String expected) {
  @Override
  public String toString() {
    return "args[" + argument + "][" + index + "] is " + actual + ", expected " + expected;
  }
}
