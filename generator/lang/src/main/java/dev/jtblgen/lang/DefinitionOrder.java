package dev.jtblgen.lang;

import dev.jtblgen.lang.internal.term.Entity;
import java.util.Comparator;

/** The orders of definitions. */
enum DefinitionOrder implements Comparator<Definition> {
  NAME,
  NUMERIC_NAME,
  MADE;

  @Override
  public int compare(Definition first, Definition second) {
    if (this == MADE) {
      return Integer.compare(first.entity.ordinal, second.entity.ordinal);
    }
    return (this == NAME ? Entity.NameOrder.BYTES : Entity.NameOrder.NUMERIC)
        .compare(first.entity, second.entity);
  }
}
