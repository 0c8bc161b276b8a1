package dev.jtblgen.lang.internal.base;

/** A name. A load has one object for each spelling, so names are compared with {@code ==}. */
public final class Symbol {
  public final String text;

  /** Dense within a load, for use as a hash key. It may differ from run to run. */
  public final int id;

  /** Whether any expression so far reads a field of this name. Only the evaluator touches it. */
  public boolean isReadAsField;

  private final int hash;

  Symbol(String text, int id, int hash) {
    this.hash = hash;
    this.text = text;
    this.id = id;
  }

  /** The hash of the text, which is quicker to get than the identity hash. */
  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return text;
  }
}
