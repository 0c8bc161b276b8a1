package dev.jtblgen.loader.internal.baseline.syntax;

/** The source is wrong, or is more than the baseline compiler knows. javac will tell which. */
public final class Declined extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Declined(String what) {
    super(what);
  }

  /** Declines {@code what} unless the condition holds. */
  public static void unless(boolean condition, String what) {
    if (!condition) {
      throw new Declined(what);
    }
  }
}
