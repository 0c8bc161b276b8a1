package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.BitOf;
import dev.jtblgen.lang.internal.term.ClassCall;
import dev.jtblgen.lang.internal.term.Compound;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates {@code Class<arguments>}. Equal calls give one anonymous def. */
public final class ClassCalls {
  private final World world;

  /**
   * For a call that waits for variables, the first equal one, whose place the def will get. For any
   * other, its def, or the call itself while that is being made.
   */
  private final Map<ClassCall, Term> known = new HashMap<>();

  private int depth;

  ClassCalls(World world) {
    this.world = world;
  }

  /**
   * The def, or the call if it must wait.
   *
   * @param metVariable whether working out the arguments met an unknown, if only in a part that was
   *     then dropped. llvm-tblgen never makes such an instance, and rejects a def that needs it.
   *     Here it is made when a def is finished and does need it, which leaves the others' numbers
   *     alone.
   */
  public Term call(Entity target, int[] positions, Term[] arguments, long at, boolean metVariable) {
    ClassCall call = new ClassCall(target, positions, arguments, at, 0);
    world.spend(2);
    Term earlier = known.get(call);
    if (earlier instanceof DefTerm && !metVariable) {
      return earlier;
    } else if (!(earlier instanceof DefTerm) && waits(call)) {
      if (earlier == null) {
        known.put(call, call);
      }
      return earlier == null ? call : earlier;
    } else if (metVariable || world.speculation.postpones(call)) {
      world.uncacheableResults++;
      return new ClassCall(target, positions, arguments, at, Term.LATE);
    } else if (earlier != null || depth >= Limit.RECURSION.most) {
      if (world.speculation.undecided > 0) {
        world.speculation.retryLazily();
      }
      world.speculation.retryIfGuessing();
      if (earlier == null) {
        throw Limit.RECURSION.exceededAt(at);
      }
      throw world.reporter.error(
          Diagnostic.error(
                  "endless-recursion",
                  world.reporter.span(at),
                  call.describe() + " needs its own value")
              .withNotes(world.reporter.chain(target)));
    }
    known.put(call, call);
    Term def = instantiate(call).reference();
    known.put(call, def);
    return def;
  }

  private boolean waits(ClassCall call) {
    // A variable behind a decided !and or !or is not waited for.
    Term[] arguments =
        call.has(Term.REDUCIBLE)
            ? new Substitution(world, null, Bindings.NONE).rewriteAll(call.parts)
            : call.parts;
    for (Term argument : arguments) {
      if (argument.has(Term.ARGUMENT | Term.FIELD | Term.POISONED)
          || (argument.has(Term.ITERATOR)
              && (!argument.has(Term.LATE) || hasFreeIterator(argument, List.of())))) {
        return true;
      }
    }
    return false;
  }

  /** An operator that is stuck on a missing def still holds the variables that it binds itself. */
  private static boolean hasFreeIterator(Term term, List<Symbol> bound) {
    if (!term.has(Term.ITERATOR)) {
      return false;
    } else if (term instanceof Variable variable) {
      return !bound.contains(variable.name);
    } else if (term instanceof BitOf bit) {
      return hasFreeIterator(bit.source, bound);
    }
    Term[] parts = ((Compound) term).parts;
    for (int i = 0; i < parts.length; i++) {
      List<Symbol> visible = bound;
      if (i == parts.length - 1
          && term instanceof Operation operation
          && !operation.head.bound().isEmpty()) {
        visible = new ArrayList<>(bound);
        visible.addAll(operation.head.bound());
      }
      if (hasFreeIterator(parts[i], visible)) {
        return true;
      }
    }
    return false;
  }

  private Entity instantiate(ClassCall call) {
    String name = world.nextGeneratedName();
    while (world.defs.containsKey(name)) {
      name = world.nextGeneratedName();
    }
    Entity def = world.newRecord(StringTerm.of(name), true, call.at);
    def.arguments = call.parts;
    int undecided = world.speculation.undecided;
    world.speculation.undecided = 0;
    int guess = undecided > 0 && call.target.template().isRecursive ? 1 : 0;
    world.speculation.guesses += guess;
    world.spend(60);
    depth++;
    world.inheritance.inherit(
        def,
        call.target,
        Bindings.of(call.target.template(), call.positions, call.parts, null),
        call.at);
    world.inheritance.rewrite(def, new FinalPass(world, def));
    depth--;
    world.speculation.guesses -= guess;
    world.speculation.undecided = undecided;
    world.addDef(def);
    world.finisher.runChecks(def);
    return def;
  }

  void forget() {
    known.clear();
  }
}
