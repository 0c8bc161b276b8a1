package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Symbol;

/** {@code record.field}, where the record, its one part, or the field has no value yet. */
public final class FieldOf extends Compound {
  public final Symbol field;
  public final long at;
  private final Type type;

  public FieldOf(Term record, Symbol field, Type type, long at) {
    super(Shape.around(OPEN, record), new Term[] {record});
    this.field = field;
    this.type = type;
    this.at = at;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  boolean hasSameHead(Compound other) {
    return field == ((FieldOf) other).field;
  }

  @Override
  int headHash() {
    return field.id;
  }
}
