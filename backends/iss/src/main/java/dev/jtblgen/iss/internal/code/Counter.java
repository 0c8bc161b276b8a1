package dev.jtblgen.iss.internal.code;

/**
 * The one {@code long} to which each translated block adds. Its low bits count cycles. Its high
 * bits count down the fuel, which is the number of instructions that may still run. So the counter
 * turns negative when the fuel is spent.
 */
public final class Counter {
  /** An instruction that costs more is not translated, since the cycles could overflow. */
  public static final int MOST_CYCLES = 1 << 19;

  private static final int CYCLE_BITS = 40;

  private Counter() {}

  /** A counter that is negative after this many instructions, which are less than a million. */
  public static long withFuel(int instructions) {
    return (instructions - 1L) << CYCLE_BITS;
  }

  /** What to add to the counter for some instructions and their cycles. */
  public static long charge(int instructions, long cycles) {
    return cycles - ((long) instructions << CYCLE_BITS);
  }

  /** The instructions since {@link #withFuel} gave {@code start}. */
  public static long instructions(long start, long now) {
    return (start >> CYCLE_BITS) - (now >> CYCLE_BITS);
  }

  /** The cycles since {@link #withFuel}. */
  public static long cycles(long now) {
    return now & ((1L << CYCLE_BITS) - 1);
  }
}
