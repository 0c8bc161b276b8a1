package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.List;

/** Another pass, as it applies inside an operator's body or a class call's arguments. */
final class NestedPass extends Pass {
  private final Pass outer;
  private final List<Symbol> hidden;

  NestedPass(Pass outer, List<Symbol> hidden, boolean isFinal) {
    super(outer.world, outer.owner, outer.mask, isFinal, false);
    this.outer = outer;
    this.hidden = hidden;
  }

  @Override
  Term lookUp(Variable variable) {
    return hidden.contains(variable.name) || (variable.isGeneratedName && !isFinal)
        ? variable
        : outer.lookUp(variable);
  }

  @Override
  Pass inScopeOf(List<Symbol> bound) {
    return new NestedPass(this, bound, isFinal);
  }

  @Override
  Pass inArguments() {
    return isFinal ? new NestedPass(this, List.of(), false) : this;
  }
}
