package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Expansion;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expands multiclasses and loops. */
public final class Expander {
  /**
   * How to expand.
   *
   * @param isLast whether no enclosing multiclass or loop is left to supply values
   * @param into receives the results; with null, they are finished at once
   * @param step the multiclass that is being expanded, if any, with no inner steps
   */
  private record Plan(boolean isLast, @Nullable List<Pending> into, @Nullable Expansion step) {
    @Nullable Expansion after(@Nullable Expansion inner) {
      return step == null ? inner : step.after(inner);
    }

    Plan insideLoop() {
      return new Plan(isLast, into, step == null ? null : step.insideLoop());
    }
  }

  private final World world;

  /** The prototypes held by multiclasses, which can double with each level. */
  private long held;

  public Expander(World world) {
    this.world = world;
  }

  /** The content of a multiclass with its arguments put in. */
  public List<Pending> expandMulticlass(
      List<Pending> content, Bindings arguments, Expansion step, boolean isLast) {
    List<Pending> results = new ArrayList<>();
    expand(content, arguments, new Plan(isLast, results, step));
    if (!isLast) {
      held += results.size();
      Limit.RECORDS.check(held);
    }
    return results;
  }

  /** Unrolls a loop in a multiclass, as far as its values are known. */
  public void unroll(Pending.Loop loop, List<Pending> into) {
    expandLoop(loop, Bindings.NONE, new Plan(false, into, null));
  }

  /** Carries out something that stands in no multiclass or loop. */
  public void run(Pending item) {
    if (item instanceof Pending.Prototype prototype) {
      world.finisher.finish(prototype.def());
    } else if (item instanceof Pending.PendingCheck pending) {
      world.finisher.run(pending.check(), pending.expansion());
    } else {
      expandLoop((Pending.Loop) item, Bindings.NONE, new Plan(true, null, null));
    }
  }

  private void expand(List<Pending> items, Bindings bindings, Plan plan) {
    // One pass serves all items, so that what they share is worked out once.
    Pass pass = new Substitution(world, null, bindings);
    for (Pending item : items) {
      if (item instanceof Pending.Loop loop) {
        expandLoop(loop, bindings, plan.insideLoop());
      } else if (item instanceof Pending.PendingCheck pending) {
        pass.owner = null;
        emit(
            new Pending.PendingCheck(
                world.inheritance.rewrite(pending.check(), null, pass),
                plan.after(pending.expansion())),
            plan);
      } else {
        Entity def = ((Pending.Prototype) item).def().copy();
        def.expansion = plan.after(def.expansion);
        pass.owner = def;
        world.inheritance.rewrite(def, pass);
        emit(new Pending.Prototype(def), plan);
      }
      if (plan.into() == null) {
        pass.forget();
      }
    }
  }

  private void emit(Pending item, Plan plan) {
    if (plan.into() == null) {
      run(item);
    } else {
      Limit.RECORDS.check(plan.into().size() + 1);
      plan.into().add(item);
    }
  }

  private void expandLoop(Pending.Loop loop, Bindings bindings, Plan plan) {
    Term values =
        world.inheritance.attempt(loop.values(), null, new Substitution(world, null, bindings));
    if (plan.isLast() && !(values instanceof ListTerm)) {
      values = world.inheritance.attempt(values, null, new FinalPass(world, null));
    }
    if (values instanceof ListTerm list) {
      for (Term element : list.parts) {
        world.spend(4L + bindings.values.length);
        expand(
            loop.body(),
            loop.variable() == null ? bindings : bindings.plus(loop.variable(), element),
            plan);
      }
    } else if (!plan.isLast()) {
      List<Pending> body = new ArrayList<>();
      expand(loop.body(), bindings, new Plan(false, body, plan.step()));
      held += body.size();
      emit(new Pending.Loop(loop.at(), loop.variable(), values, body), plan);
    } else {
      world.lostNames.addDefsStartingWith("");
      if (!values.has(Term.POISONED)) {
        world.reporter.add(undecided(loop, values, plan));
      }
    }
  }

  private Diagnostic undecided(Pending.Loop loop, Term values, Plan plan) {
    Term subject =
        loop.variable() == null && values instanceof Operation choice ? choice.parts[0] : values;
    String reason =
        subject.has(Term.OPEN)
            ? Unresolved.explain(Unresolved.cause(subject), null, loop.at()).problem
            : Wording.whatItIs(subject);
    Diagnostic error =
        Diagnostic.error(
            "unresolved",
            world.reporter.span(loop.at()),
            (loop.variable() == null
                    ? "cannot decide this 'if': "
                    : "this loop has no list to run over: ")
                + reason);
    return plan.step() == null
        ? error
        : error.withNotes(List.of(plan.step().toNote(world.reporter.sources)));
  }
}
