package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.term.Check;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.History;
import dev.jtblgen.lang.internal.term.Layout;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a record the fields of a class, and runs passes over records. */
public final class Inheritance {
  private final World world;

  Inheritance(World world) {
    this.world = world;
  }

  /** Makes {@code parent} a parent of the record. {@code at} is where it is named. */
  public void inherit(Entity record, Entity parent, Bindings arguments, long at) {
    if (record.ancestry.contains(parent)) {
      throw world.reporter.error(
          "duplicate-parent",
          at,
          Wording.record(record) + " already derives from '" + parent.name + "'");
    } else if (record.isClass() && (parent == record || parent.ancestry.contains(record))) {
      throw world.reporter.error(
          "inheritance-cycle", at, "the class '" + record.name + "' cannot derive from itself");
    }
    Layout.Merge merge = record.layout.merge(parent.layout);
    int[] sources = merge.sources;
    int ownCount = record.layout.size();
    world.spend(4 + (sources.length >> 2));
    Term[] values = Terms.copyOf(ownCount == 0 ? parent.values : record.values, sources.length);
    for (int i = 0; ownCount > 0 && i < sources.length; i++) {
      if (sources[i] >= 0) {
        values[i] =
            i < ownCount
                ? override(record.layout.slot(i), parent, sources[i], at)
                : parent.values[sources[i]];
      }
    }
    record.layout = merge.layout;
    record.values = values;
    record.ancestry = record.ancestry.plus(parent);
    record.history = new History.Inherited(record.history, parent, at);
    record.isDamaged |= parent.isDamaged;
    if (!parent.checks.isEmpty()) {
      record.checks = new ArrayList<>(record.checks);
      record.checks.addAll(parent.checks);
    }
    Pass pass = new Substitution(world, record, arguments);
    world.reporter.inProgress.add(record);
    if (record.isClass()) {
      reduceDefaults(record, pass);
    }
    for (int i = 0; i < sources.length; i++) {
      if (values[i].has(sources[i] >= 0 ? pass.mask : Term.REDUCIBLE)) {
        rewriteField(record, i, pass);
      }
    }
    rewriteChecks(record, pass);
    leave();
  }

  private void reduceDefaults(Entity record, Pass pass) {
    for (Template.Parameter parameter : record.template().parameters) {
      if (parameter.fallback.has(Term.REDUCIBLE)) {
        Term reduced = attempt(parameter.fallback, record, pass);
        parameter.fallback =
            Objects.requireNonNullElse(
                Conversions.store(reduced, parameter.variable.type(), parameter.at), reduced);
      }
    }
  }

  private Term override(Layout.Slot own, Entity parent, int index, long at) {
    Layout.Slot theirs = parent.layout.slot(index);
    Term value =
        own.type().equals(theirs.type())
            ? parent.values[index]
            : Conversions.store(parent.values[index], own.type(), at);
    if (value == null) {
      world.reporter.add(
          Diagnostic.error(
              "type-mismatch",
              world.reporter.span(at),
              "'"
                  + parent.name
                  + "' declares the field '"
                  + own.name()
                  + "' as "
                  + Wording.a(theirs.type())
                  + ", but it is already "
                  + Wording.a(own.type())));
      return world.poison(own.type());
    }
    return value;
  }

  /** Runs a pass over a record's name, fields and checks, in that order. */
  void rewrite(Entity record, Pass pass) {
    world.spend(8 + (record.layout.size() >> 2));
    world.reporter.inProgress.add(record);
    record.nameTerm = attempt(record.nameTerm, record, pass);
    if (pass.isFinal && record.nameTerm instanceof StringTerm name) {
      record.name = name.bytes;
    }
    Term[] values = record.values;
    int mask = pass.mask;
    for (int i = 0, count = record.layout.size(); i < count; i++) {
      if (values[i].has(mask)) {
        rewriteField(record, i, pass);
      }
    }
    rewriteChecks(record, pass);
    leave();
  }

  private void leave() {
    world.reporter.inProgress.remove(world.reporter.inProgress.size() - 1);
  }

  private void rewriteField(Entity record, int index, Pass pass) {
    Layout.Slot slot = record.layout.slot(index);
    Term stored = null;
    try {
      Term value = pass.rewrite(record.values[index]);
      stored =
          value == record.values[index] ? value : Conversions.store(value, slot.type(), Place.NONE);
      if (stored == null && !value.has(Term.POISONED)) {
        throw new EvaluationError(
            "type-mismatch",
            Place.NONE,
            "the field '"
                + slot.name()
                + "' is "
                + Wording.a(slot.type())
                + ", but "
                + Wording.whatItIs(value));
      }
    } catch (EvaluationError error) {
      if (!world.speculation.forgivesError()) {
        world.reporter.failed(error, record, slot.name());
      }
    } catch (Abort reported) {
      // The field is poisoned below, and the others go on.
    }
    record.values[index] = stored == null ? world.poison(slot.type()) : stored;
  }

  private void rewriteChecks(Entity record, Pass pass) {
    if (!record.checks.isEmpty()) {
      List<Check> checks = new ArrayList<>(record.checks.size());
      for (Check check : record.checks) {
        checks.add(rewrite(check, record, pass));
      }
      record.checks = checks;
    }
  }

  Check rewrite(Check check, @Nullable Entity record, Pass pass) {
    Term condition = check.condition() == null ? null : attempt(check.condition(), record, pass);
    return new Check(check.at(), condition, attempt(check.message(), record, pass));
  }

  /** Rewrites a term, or reports why not and returns poison. */
  Term attempt(Term term, @Nullable Entity record, Pass pass) {
    try {
      return pass.rewrite(term);
    } catch (EvaluationError error) {
      world.reporter.failed(error, record, null);
      return world.poison(term.type());
    } catch (Abort reported) {
      return world.poison(term.type());
    }
  }
}
