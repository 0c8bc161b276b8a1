package dev.jtblgen.lang.internal.term;

/** A known bit. */
public final class BitTerm extends Term {
  public static final BitTerm ZERO = new BitTerm(false);
  public static final BitTerm ONE = new BitTerm(true);

  public final boolean isSet;

  private BitTerm(boolean isSet) {
    super(Shape.leaf(0));
    this.isSet = isSet;
  }

  public static BitTerm of(boolean isSet) {
    return isSet ? ONE : ZERO;
  }

  @Override
  public Type type() {
    return Type.BIT;
  }
}
