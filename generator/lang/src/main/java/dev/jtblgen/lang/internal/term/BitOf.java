package dev.jtblgen.lang.internal.term;

import org.jspecify.annotations.Nullable;

/** One bit of a term that has no value yet. */
public final class BitOf extends Term {
  public final Term source;
  public final int index;

  public BitOf(Term source, int index) {
    super(Shape.around(OPEN, source));
    this.source = source;
    this.index = index;
  }

  @Override
  public Type type() {
    return Type.BIT;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return this == object
        || (object instanceof BitOf other && index == other.index && source.equals(other.source));
  }

  @Override
  public int hashCode() {
    return source.hashCode() * 31 + index;
  }
}
