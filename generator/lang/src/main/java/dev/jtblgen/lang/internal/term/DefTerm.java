package dev.jtblgen.lang.internal.term;

/** A reference to a def. Each def has one, so identity is equality. */
public final class DefTerm extends Term {
  public final Entity def;

  DefTerm(Entity def) {
    super(Shape.leaf(0));
    this.def = def;
  }

  @Override
  public Type type() {
    return def.ancestry.type();
  }
}
