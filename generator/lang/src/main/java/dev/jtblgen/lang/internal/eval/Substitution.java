package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pass that puts in the values of template arguments and iteration variables. */
final class Substitution extends Pass {
  private final Bindings bindings;

  /** Values that mention other bound names are resolved when first used, and cached here. */
  private @Nullable Term @Nullable [] resolved;

  Substitution(World world, @Nullable Entity owner, Bindings bindings) {
    super(world, owner, bindings.mask, false, false);
    this.bindings = bindings;
  }

  @Override
  Term lookUp(Variable variable) {
    int index = bindings.indexOf(variable.name);
    if (index < 0) {
      return variable;
    }
    Term value = bindings.values[index];
    // Template arguments in an explicit value belong to the caller, and are not substituted here.
    int relevant = bindings.isDefault[index] ? mask : mask & ~Term.ARGUMENT;
    return value.has(relevant) && bindings.values.length > 1 ? resolve(index, variable) : value;
  }

  private Term resolve(int index, Variable variable) {
    if (resolved == null) {
      resolved = new Term[bindings.values.length];
    }
    @Nullable Term[] known = resolved;
    Term value = known[index];
    if (value == null) {
      // Inside its own value, a name stands for itself.
      known[index] = variable;
      try {
        value = rewrite(bindings.values[index]);
      } finally {
        known[index] = value;
      }
    } else if (value instanceof Variable same && same.name == variable.name) {
      world.uncacheableResults++;
    }
    return value;
  }

  @Override
  Pass inScopeOf(List<Symbol> bound) {
    for (int i = 0; i < bound.size(); i++) {
      if (bindings.indexOf(bound.get(i)) >= 0) {
        return new NestedPass(this, bound, false);
      }
    }
    return this;
  }

  @Override
  Pass inArguments() {
    return this;
  }
}
