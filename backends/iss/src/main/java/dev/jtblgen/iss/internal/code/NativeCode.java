package dev.jtblgen.iss.internal.code;

/**
 * The superclass of translated code. A call through a class is cheaper than through an interface.
 */
public abstract class NativeCode {
  /** For the generated subclasses. */
  protected NativeCode() {}

  /** Runs from one of the entries until control leaves the code, and returns the next address. */
  public abstract long run(int entry, Slice slice);
}
