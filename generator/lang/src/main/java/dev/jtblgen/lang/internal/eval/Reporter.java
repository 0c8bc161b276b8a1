package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.SourceMap;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Expansion;
import dev.jtblgen.lang.internal.term.History;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects diagnostics, and keeps one mistake from giving several. */
public final class Reporter {
  private static final int MOST_CHAIN_NOTES = 12;

  public final SourceMap sources;
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final Set<List<Object>> seen = new HashSet<>();
  private int errors;

  /** The records being evaluated, the innermost last; all but the first are class instances. */
  final List<Entity> inProgress = new ArrayList<>();

  public Reporter(SourceMap sources) {
    this.sources = sources;
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  public int errorCount() {
    return errors;
  }

  public Span span(long at) {
    return sources.span(at);
  }

  /** Adds a diagnostic, unless one with its tag and place is there. Returns its index, or -1. */
  public int add(Diagnostic diagnostic) {
    Span span = diagnostic.span().orElseThrow();
    if (!isNew(diagnostic.tag(), span.file().name(), span.start())) {
      return -1;
    }
    append(diagnostic);
    return diagnostics.size() - 1;
  }

  /** Reports an error, and returns the exception with which to give up on the current item. */
  public Abort error(String tag, long at, String message) {
    return error(Diagnostic.error(tag, span(at), message));
  }

  public Abort error(Diagnostic error) {
    add(error);
    return new Abort();
  }

  void append(Diagnostic diagnostic) {
    if (diagnostic.isError()) {
      Limit.ERRORS.check(++errors);
    }
    diagnostics.add(diagnostic);
  }

  boolean isNew(Object... key) {
    return seen.add(List.of(key));
  }

  /**
   * Reports a failed operation. As in llvm-tblgen, the error is on the line of the record's name; a
   * note shows the operation if that is elsewhere.
   */
  public void failed(EvaluationError error, @Nullable Entity record, @Nullable Symbol field) {
    History.Assigned assignment =
        record == null || field == null ? null : record.lastAssignment(field);
    long cause = error.at == Place.NONE && assignment != null ? assignment.valueAt() : error.at;
    if (record == null) {
      add(
          Diagnostic.error(error.tag, span(cause), error.problem)
              .suggesting(error.wrong, error.known));
      return;
    }
    cause = cause == Place.NONE ? record.at : cause;
    long defm = record.expansion == null ? Place.NONE : record.expansion.at();
    // The rounds of a loop repeat one mistake with other values, and several defms with the same.
    boolean isNewHere = isNew(error.tag, record.at, cause, defm);
    if (!isNew(error.tag, record.at, cause, error.problem) || !isNewHere) {
      return;
    }
    boolean isInline = sources.onSameLine(record.at, cause);
    List<Note> notes = new ArrayList<>();
    String what = (field == null ? "" : "the field '" + field + "' of ") + Wording.record(record);
    notes.add(isInline ? Note.of("in " + what) : Note.at(span(cause), "here, in " + what));
    if (field != null) {
      addInheritance(record, field, notes);
    }
    append(
        Diagnostic.error(error.tag, span(isInline ? cause : record.at), error.problem)
            .withNotes(notes)
            .withNotes(chain(record))
            .suggesting(error.wrong, error.known));
  }

  private void addInheritance(Entity record, Symbol field, List<Note> notes) {
    History step = record.history;
    while (step != null
        && notes.size() < MOST_CHAIN_NOTES
        && !(step instanceof History.Assigned assigned && assigned.field() == field)) {
      if (step instanceof History.Inherited inherited
          && inherited.parent().layout.indexOf(field) >= 0) {
        notes.add(
            1,
            Note.at(
                span(inherited.at()),
                "inherited from class '" + inherited.parent().name + "' here"));
        step = inherited.parent().history;
      } else {
        step = step.earlier();
      }
    }
  }

  /** The multiclass expansions and class instances that led to a record, the innermost first. */
  public List<Note> chain(Entity record) {
    List<Note> notes = new ArrayList<>();
    addExpansions(record, notes);
    for (int i = inProgress.size() - 1; i >= 0; i--) {
      Entity user = inProgress.get(i);
      boolean isShown =
          i == 0 || (notes.size() < MOST_CHAIN_NOTES && user.at != inProgress.get(i - 1).at);
      if (user != record && isShown) {
        notes.add(Note.at(span(user.at), "needed by " + Wording.record(user)));
        addExpansions(user, notes);
      }
    }
    return notes;
  }

  private void addExpansions(Entity record, List<Note> notes) {
    List<Expansion> chain = Expansion.chain(record.expansion);
    for (int i = 0; i < chain.size(); i++) {
      if (i < MOST_CHAIN_NOTES || i == chain.size() - 1) {
        notes.add(chain.get(i).toNote(sources));
      }
    }
  }
}
