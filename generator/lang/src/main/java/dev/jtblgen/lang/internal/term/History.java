package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a record got its fields: a list of steps, the latest first. Records made from one prototype
 * share it, so knowing where each value came from costs no memory for each field.
 */
public sealed interface History {
  @Nullable History earlier();

  record Inherited(@Nullable History earlier, Entity parent, long at) implements History {}

  /** A declaration or a let. With no bits, it set or added to the whole field. */
  record Assigned(
      @Nullable History earlier,
      Symbol field,
      long at,
      long valueAt,
      boolean isDeclaration,
      boolean isConcatenation,
      List<Integer> bits)
      implements History {}
}
