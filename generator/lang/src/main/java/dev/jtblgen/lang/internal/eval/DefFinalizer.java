package dev.jtblgen.lang.internal.eval;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.BitOf;
import dev.jtblgen.lang.internal.term.BitsTerm;
import dev.jtblgen.lang.internal.term.Check;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Expansion;
import dev.jtblgen.lang.internal.term.FieldOf;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.Variable;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a prototype that has all its arguments into a def, and runs asserts and dumps. */
public final class DefFinalizer {
  /** An open {@code defset}. */
  public record Collector(Type elementType, long at, List<Term> members) {}

  public final List<Collector> collectors = new ArrayList<>();

  private final World world;
  private final Reporter reporter;

  /** A fault in a class is shared by its defs, and one message is enough. */
  private final Set<Term> explained = Collections.newSetFromMap(new IdentityHashMap<>());

  DefFinalizer(World world) {
    this.world = world;
    this.reporter = world.reporter;
  }

  void finish(Entity def) {
    FinalPass pass = new FinalPass(world, def);
    if (def.nameTerm instanceof StringTerm name && isTaken(def, name.bytes)) {
      return;
    } else if (def.nameTerm instanceof Variable name && name.isGeneratedName) {
      // Each def made from one anonymous prototype, except the first, needs a new name.
      String free = name.name.text;
      while (def.isAnonymous && world.defs.containsKey(free)) {
        free = world.nextGeneratedName();
      }
      if (isTaken(def, free)) {
        return;
      }
      pass.rename(name, free);
    }
    world.inheritance.rewrite(def, pass);
    if (!(def.nameTerm instanceof StringTerm)) {
      explain(def.nameTerm, def, null);
      world.lostNames.addDefsStartingWith("");
      return;
    }
    long size = 0;
    for (int i = 0, count = def.layout.size(); i < count; i++) {
      Term value = def.values[i];
      size += value.size;
      if (value.has(Term.OPEN) && !def.layout.slot(i).hasFieldKeyword()) {
        requireValue(def, i);
      }
    }
    // A shared value costs nothing here, but reading or printing the records costs time for each
    // use.
    world.spend(size >> 5);
    if (world.defs.containsKey(def.name)) {
      reporter.add(
          duplicate(
              Diagnostic.warning(
                  "dropped-def",
                  reporter.span(def.at),
                  "a def named '" + def.describe() + "' exists already, so this one is dropped"),
              def,
              def.name));
      return;
    }
    world.addDef(def);
    runChecks(def);
    collect(def);
  }

  private boolean isTaken(Entity def, String name) {
    if (!world.defs.containsKey(name)) {
      return false;
    }
    if (reporter.isNew("duplicate-def", def.expansion == null ? def.at : def.expansion.at())) {
      String message = "a def named '" + ByteStrings.decode(name) + "' exists already";
      reporter.append(
          duplicate(Diagnostic.error("duplicate-def", reporter.span(def.at), message), def, name));
    }
    return true;
  }

  private Diagnostic duplicate(Diagnostic problem, Entity def, String name) {
    Entity earlier = requireNonNull(world.defs.get(name));
    return problem
        .withNotes(reporter.chain(def))
        .withNote(reporter.span(earlier.at), "the earlier one is here")
        .withNotes(reporter.chain(earlier));
  }

  /** A bit may stay a reference to a field; anything else must be known. */
  private void requireValue(Entity def, int index) {
    Term value = def.values[index];
    Term open = value instanceof BitsTerm ? null : value;
    for (int i = 0; open == null && i < ((BitsTerm) value).parts.length; i++) {
      Term bit = ((BitsTerm) value).parts[i];
      boolean isReference =
          bit instanceof Variable
              || (bit instanceof BitOf part
                  && part.source instanceof Variable field
                  && def.layout.indexOf(field.name) >= 0);
      open = bit.has(Term.OPEN) && !isReference ? bit : null;
    }
    if (open != null) {
      explain(open, def, def.layout.slot(index).name());
      def.values[index] = world.poison(def.layout.slot(index).type());
    }
  }

  /** Reports that a term has no value, unless that follows from another error. */
  void explain(Term term, @Nullable Entity record, @Nullable Symbol field) {
    if (term.has(Term.POISONED) || (record != null && record.isDamaged)) {
      return;
    }
    Term cause = Unresolved.cause(term);
    if (cause instanceof FieldOf access && access.parts[0] instanceof DefTerm other) {
      // A class instance is not checked itself, so an unresolved value inside it is found only
      // here.
      Term inner = other.def.valueOf(access.field);
      if (inner != null
          && other.def.isAnonymous
          && !(Unresolved.cause(inner) instanceof Variable)) {
        explain(inner, record, field);
        return;
      }
    }
    if (cause instanceof Variable variable && record != null) {
      Term source = record.valueOf(variable.name);
      if ((source != null && source.has(Term.POISONED))
          || !reporter.isNew("variable", record.at, variable.name)) {
        return;
      }
    } else if (!explained.add(cause)) {
      return;
    }
    reporter.failed(
        Unresolved.explain(cause, record, record == null ? world.statementAt : Place.NONE),
        record,
        field);
  }

  private void collect(Entity def) {
    for (Collector collector : collectors) {
      if (def.ancestry.type().isA(collector.elementType())) {
        collector.members().add(def.reference());
      } else if (!def.isDamaged) {
        reporter.add(
            Diagnostic.error(
                    "type-mismatch",
                    reporter.span(def.at),
                    "'"
                        + def.describe()
                        + "' is not "
                        + Wording.a(collector.elementType())
                        + ", as the defset around it requires")
                .withNotes(reporter.chain(def))
                .withNote(reporter.span(collector.at()), "the defset is here"));
      }
    }
  }

  void runChecks(Entity def) {
    if (def.checks.isEmpty()) {
      return;
    }
    boolean hasFailed = false;
    for (Check check : def.checks) {
      hasFailed |= check.condition() != null && !holds(check, check.condition(), def);
    }
    if (hasFailed) {
      reporter.append(
          Diagnostic.error(
                  "assertion",
                  reporter.span(def.at),
                  "the assertion failed for " + Wording.record(def))
              .withNotes(reporter.chain(def)));
    }
    for (Check check : def.checks) {
      if (check.condition() == null) {
        dump(check, def);
      }
    }
    def.checks = List.of();
  }

  /** Runs an assert or dump that stands in no record. */
  void run(Check pending, @Nullable Expansion expansion) {
    Check check = world.inheritance.rewrite(pending, null, new FinalPass(world, null));
    if (check.condition() == null) {
      dump(check, null);
    } else if (!holds(check, check.condition(), null)) {
      List<Diagnostic> all = reporter.diagnostics();
      List<Note> notes =
          Expansion.chain(expansion).stream().map(step -> step.toNote(reporter.sources)).toList();
      all.set(all.size() - 1, all.get(all.size() - 1).withNotes(notes));
    }
  }

  /** Returns false if it has reported an error. */
  private boolean holds(Check check, Term condition, @Nullable Entity def) {
    IntTerm truth = Conversions.toInt(condition);
    if (truth != null
        ? truth.value != 0
        : condition.has(Term.POISONED) || (def != null && def.isDamaged)) {
      return true;
    }
    String message;
    if (truth != null) {
      message =
          "assertion failed: "
              + (check.message() instanceof StringTerm text
                  ? ByteStrings.decode(text.bytes)
                  : check.message().describe());
    } else if (condition.has(Term.OPEN)) {
      message =
          "cannot decide this assertion: "
              + Unresolved.explain(Unresolved.cause(condition), def, check.at()).problem;
    } else {
      message =
          "an assertion's condition must be a bit, bits or int, but " + Wording.whatItIs(condition);
    }
    if (world.speculation.forgivesError()
        || !reporter.isNew("assertion", check.at(), message, def == null ? Place.NONE : def.at)) {
      return true;
    }
    reporter.append(Diagnostic.error("assertion", reporter.span(check.at()), message));
    return false;
  }

  private void dump(Check check, @Nullable Entity def) {
    Term message = check.message();
    Span span = reporter.span(check.at());
    if (message instanceof StringTerm text) {
      world.spend(500 + (text.bytes.length() >> 2));
      reporter.append(
          Diagnostic.of(Severity.NOTE, "dump", ByteStrings.decode(text.bytes)).at(span));
    } else if (!message.has(Term.POISONED)) {
      reporter.add(
          Diagnostic.error(
              "type-mismatch",
              span,
              message.has(Term.OPEN)
                  ? "cannot dump this: "
                      + Unresolved.explain(Unresolved.cause(message), def, check.at()).problem
                  : "dump needs a string, but " + Wording.whatItIs(message) + "; use !repr"));
    }
  }
}
