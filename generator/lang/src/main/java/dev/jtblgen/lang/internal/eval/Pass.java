package dev.jtblgen.lang.internal.eval;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.BitOf;
import dev.jtblgen.lang.internal.term.BitsTerm;
import dev.jtblgen.lang.internal.term.ClassCall;
import dev.jtblgen.lang.internal.term.Compound;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DagTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.FieldOf;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Terms;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One walk over terms that replaces some variables and applies every operator that this makes
 * possible. The order of the visits fixes the numbers of anonymous defs: it is from left to right,
 * but the operator of a dag comes after the arguments.
 */
abstract class Pass {
  final World world;

  /** The record that holds the terms, if any. */
  @Nullable Entity owner;

  /** The flags of the terms that this pass may change. */
  final int mask;

  /** Whether questions about which defs exist are answered now. */
  final boolean isFinal;

  /** Whether a bit that refers to an unset field stays a reference, as encodings need. */
  final boolean keepsUnsetBits;

  private int id;

  /**
   * The flags of the terms met since this was last cleared, including ones that folding dropped.
   */
  private int met;

  Pass(World world, @Nullable Entity owner, int mask, boolean isFinal, boolean keepsUnsetBits) {
    this.world = world;
    this.owner = owner;
    this.mask = mask | Term.REDUCIBLE;
    this.isFinal = isFinal;
    this.keepsUnsetBits = keepsUnsetBits;
    this.id = world.newPass();
  }

  /** The variable's value, or the variable itself. */
  abstract Term lookUp(Variable variable);

  /** The pass for the last operand of an operator that binds these variables. */
  abstract Pass inScopeOf(List<Symbol> bound);

  /** The pass for the arguments of a class call. */
  abstract Pass inArguments();

  /** Clears this pass's cache, because new defs may have changed the results. */
  final void forget() {
    id = world.newPass();
  }

  final Term rewrite(Term term) {
    int metBefore = met;
    if ((term.flags & mask) == 0) {
      met = metBefore | term.flags;
      return term;
    } else if (term instanceof Variable variable) {
      Term value = lookUp(variable);
      met = metBefore | value.flags;
      return value;
    } else if (term instanceof BitOf bit) {
      return selectBit(bit, rewrite(bit.source));
    }
    Compound compound = (Compound) term;
    if (compound.rewrittenBy == id) {
      met = metBefore | compound.visitedFlags;
      return requireNonNull(compound.rewritten);
    }
    world.spend(1 + (compound.parts.length >> 1));
    int uncacheableResults = world.uncacheableResults;
    met = 0;
    Term result = rewriteCompound(compound);
    met |= result.flags;
    if (uncacheableResults == world.uncacheableResults) {
      compound.rewrittenBy = id;
      compound.rewritten = result;
      compound.visitedFlags = (byte) met;
    }
    met |= metBefore;
    return result;
  }

  private Term rewriteCompound(Compound term) {
    if (term instanceof Operation operation) {
      return rewriteOperation(operation);
    } else if (term instanceof FieldOf access) {
      Term record = rewrite(access.parts[0]);
      return record == access.parts[0]
          ? term
          : world.folder.field(record, access.field, access.type(), access.at, owner);
    } else if (term instanceof BitsTerm bits) {
      return rewriteBits(bits);
    } else if (term instanceof ClassCall call) {
      return rewriteCall(call);
    } else if (term instanceof DagTerm dag) {
      return rewriteDag(dag);
    }
    Term[] parts = rewriteAll(term.parts);
    return parts == term.parts ? term : new ListTerm(term.type(), parts);
  }

  private Term rewriteDag(DagTerm dag) {
    Term[] original = dag.parts;
    Term[] parts = original;
    for (int i = 1; i < original.length; i++) {
      parts = with(original, parts, i, rewrite(original[i]));
    }
    parts = with(original, parts, 0, rewrite(original[0]));
    return parts == original ? dag : new DagTerm(parts, dag.names);
  }

  private Term rewriteCall(ClassCall call) {
    Pass pass = inArguments();
    int metBefore = pass.met;
    pass.met = 0;
    Term[] arguments = pass.rewriteAll(call.parts);
    met |= pass.met;
    boolean metVariable = (pass.met & (Term.ARGUMENT | Term.ITERATOR | Term.FIELD)) != 0;
    pass.met |= metBefore;
    boolean isLastChance = (mask & Term.LATE) != 0 && world.speculation.undecided == 0;
    if (arguments == call.parts && !(isLastChance && call.has(Term.LATE))) {
      world.uncacheableResults += call.has(mask & Term.LATE) ? 1 : 0;
      return call;
    }
    return world.calls.call(
        call.target, call.positions, arguments, call.at, metVariable && !isLastChance);
  }

  /** Returns the same array if nothing changed. */
  final Term[] rewriteAll(Term[] original) {
    Term[] parts = original;
    for (int i = 0; i < original.length; i++) {
      parts = with(original, parts, i, rewrite(original[i]));
    }
    return parts;
  }

  /** Sets one part, copying the array on the first real change. */
  private static Term[] with(Term[] original, Term[] parts, int index, Term part) {
    if (part == original[index]) {
      return parts;
    }
    Term[] changed = parts == original ? Terms.copyOf(original, original.length) : parts;
    changed[index] = part;
    return changed;
  }

  private Term rewriteBits(BitsTerm bits) {
    Term[] original = bits.parts;
    Term[] parts = original;
    Term source = bits;
    Term newSource = bits;
    for (int i = 0; i < original.length; i++) {
      Term bit = original[i];
      if ((bit.flags & mask) == 0 && !(bit instanceof Operation)) {
        continue;
      }
      Term result;
      if (bit instanceof BitOf reference) {
        if (reference.source != source) {
          source = reference.source;
          newSource = rewrite(source);
        }
        result = selectBit(reference, newSource);
      } else {
        result = Conversions.bitOf(rewrite(bit), 0);
      }
      if (!(keepsUnsetBits && result instanceof UnsetTerm)) {
        parts = with(original, parts, i, result);
      }
    }
    return parts == original ? bits : BitsTerm.of(parts);
  }

  private Term selectBit(BitOf bit, Term newSource) {
    if (newSource == bit.source) {
      return bit;
    }
    if (newSource instanceof BitsTerm bits && bit.index >= bits.width) {
      // Only the arguments of a parent multiclass are unchecked, so the statement that passes them
      // is blamed.
      throw world.reporter.error(
          "type-mismatch",
          world.statementAt,
          "the value "
              + bits.describe()
              + " has "
              + bits.width
              + " bits, but is passed where bit "
              + bit.index
              + " of it is read");
    }
    return Conversions.bitOf(newSource, bit.index);
  }

  private Term rewriteOperation(Operation operation) {
    Operator operator = operation.operator();
    Term[] original = operation.parts;
    Term[] parts = with(original, original, 0, rewrite(original[0]));
    if (operator == Operator.IF) {
      IntTerm test = Conversions.toInt(parts[0]);
      if (test != null) {
        return rewrite(original[test.value != 0 ? 1 : 2]);
      }
      parts = with(original, parts, 1, speculate(original[1], false));
      parts = with(original, parts, 2, speculate(original[2], false));
    } else if (operator == Operator.COND) {
      parts = rewriteClauses(original, parts);
    } else if ((operator == Operator.AND || operator == Operator.OR)
        && Operation.decides(operator, parts[0])) {
      return requireNonNull(Conversions.toInt(parts[0]));
    } else {
      List<Symbol> bound = operation.head.bound();
      for (int i = 1; i < original.length; i++) {
        boolean isBody = i == original.length - 1 && !bound.isEmpty();
        parts =
            with(
                original,
                parts,
                i,
                isBody ? rewriteBody(original[i], bound) : rewrite(original[i]));
      }
    }
    boolean isDue =
        isFinal
            && (operator == Operator.CAST
                || operator == Operator.EXISTS
                || operator == Operator.INSTANCES);
    return parts == original && !isDue
        ? operation
        : world.folder.apply(operation.head, parts, owner, isFinal);
  }

  private Term rewriteBody(Term body, List<Symbol> bound) {
    int metBefore = met;
    Pass pass = inScopeOf(bound);
    Term result = pass.rewrite(body);
    met = metBefore | (pass.met & ~Term.ITERATOR);
    return result;
  }

  /** Rewrites all of a {@code !cond} after its first test. */
  private Term[] rewriteClauses(Term[] original, Term[] withFirstTest) {
    Term[] parts = withFirstTest;
    boolean isPastTrue = false;
    boolean isPastUnknown = false;
    for (int i = 0; i < original.length; i += 2) {
      if (i > 0) {
        Term test =
            isPastTrue || isPastUnknown ? speculate(original[i], isPastTrue) : rewrite(original[i]);
        parts = with(original, parts, i, test);
      }
      IntTerm test = Conversions.toInt(parts[i]);
      isPastUnknown |= test == null;
      boolean isUntaken = isPastTrue || (test != null && test.value == 0);
      Term value =
          isUntaken || isPastUnknown
              ? speculate(original[i + 1], isUntaken)
              : rewrite(original[i + 1]);
      parts = with(original, parts, i + 1, value);
      isPastTrue |= test != null && test.value != 0;
    }
    return parts;
  }

  private Term speculate(Term term, boolean isUntaken) {
    Speculation speculation = world.speculation;
    speculation.undecided++;
    speculation.untaken += isUntaken ? 1 : 0;
    try {
      return rewrite(term);
    } finally {
      speculation.undecided--;
      speculation.untaken -= isUntaken ? 1 : 0;
    }
  }
}
