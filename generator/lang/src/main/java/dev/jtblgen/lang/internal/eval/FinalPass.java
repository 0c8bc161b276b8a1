package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last pass over a def. It resolves references to the def's own fields, and evaluates the
 * operators that ask about other defs. For a top-level statement, which has no def, it does only
 * the latter.
 */
final class FinalPass extends Pass {
  /** The fields that were needed by others. A variable marks a field that is being worked out. */
  private @Nullable Term @Nullable [] known;

  private @Nullable Pass inArguments;

  /** The generated name that the prototype had, and the one that this def gets instead. */
  private @Nullable Term oldName;

  private String newName = "";

  FinalPass(World world, @Nullable Entity def) {
    super(world, def, Term.FIELD | Term.LATE, true, def != null);
  }

  void rename(Term generatedName, String replacement) {
    oldName = generatedName;
    newName = replacement;
  }

  @Override
  Term lookUp(Variable variable) {
    if (variable.isGeneratedName) {
      return StringTerm.of(variable.equals(oldName) ? newName : variable.name.text);
    }
    Entity def = owner;
    int index = def == null ? -1 : def.layout.indexOf(variable.name);
    if (def == null || index < 0) {
      return variable;
    }
    Term earlier = known == null ? null : known[index];
    if (earlier != null) {
      if (earlier instanceof Variable same && same.name == variable.name) {
        world.uncacheableResults++;
        return variable;
      }
      return earlier;
    }
    Term value = def.values[index];
    if (!value.has(mask)) {
      return value instanceof UnsetTerm ? variable : value;
    }
    if (known == null) {
      known = new Term[def.layout.size()];
    }
    @Nullable Term[] fields = known;
    fields[index] = variable;
    Term result = null;
    try {
      result = rewrite(value);
      return result;
    } finally {
      fields[index] = result;
    }
  }

  @Override
  Pass inScopeOf(List<Symbol> bound) {
    return new NestedPass(this, bound, true);
  }

  @Override
  Pass inArguments() {
    if (inArguments == null) {
      inArguments = new NestedPass(this, List.of(), false);
    }
    return inArguments;
  }
}
