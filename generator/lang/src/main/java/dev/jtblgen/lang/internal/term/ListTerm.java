package dev.jtblgen.lang.internal.term;

/** A list. The parts are its elements. */
public final class ListTerm extends Compound {
  private final Type type;

  public ListTerm(Type listType, Term[] elements) {
    super(Shape.around(0, elements), elements);
    this.type = listType;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  boolean hasSameHead(Compound other) {
    return type.equals(other.type());
  }

  @Override
  int headHash() {
    return 1;
  }
}
