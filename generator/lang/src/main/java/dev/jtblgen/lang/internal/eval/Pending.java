package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Check;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Expansion;
import dev.jtblgen.lang.internal.term.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a multiclass or loop holds until it is expanded. */
public sealed interface Pending {
  record Prototype(Entity def) implements Pending {}

  record PendingCheck(Check check, @Nullable Expansion expansion) implements Pending {}

  /**
   * A {@code foreach}; or, with no variable, one arm of an {@code if}, which runs once or never.
   */
  record Loop(long at, @Nullable Symbol variable, Term values, List<Pending> body)
      implements Pending {}
}
