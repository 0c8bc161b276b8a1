package dev.jtblgen.iss.internal.code;

/** The superclass of translated code. */
public abstract class TranslatedCode {
  /** For the generated subclasses. */
  protected TranslatedCode() {}

  /**
   * Runs from {@link Dispatcher#entry} until control leaves the code, and returns the next address.
   *
   * @param depth the number of the program's calls that are open on the JVM's stack
   */
  public abstract long run(Dispatcher dispatcher, int depth);
}
