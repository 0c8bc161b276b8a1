package dev.jtblgen.lang.internal.base;

/** A name. A load has one object for each spelling, so names are compared with {@code ==}. */
public final class Symbol {
  public final String text;

  /** Dense within a load, for use as a hash key. */
  public final int id;

  /** Whether any expression so far reads a field of this name. Only the evaluator touches it. */
  public boolean isReadAsField;

  Symbol(String text, int id) {
    this.text = text;
    this.id = id;
  }

  @Override
  public String toString() {
    return text;
  }
}
