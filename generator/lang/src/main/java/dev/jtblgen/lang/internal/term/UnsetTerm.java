package dev.jtblgen.lang.internal.term;

/** The value {@code ?}. */
public final class UnsetTerm extends Term {
  public static final UnsetTerm INSTANCE = new UnsetTerm();

  private UnsetTerm() {
    super(Shape.leaf(0));
  }

  @Override
  public Type type() {
    return Type.UNSET;
  }
}
