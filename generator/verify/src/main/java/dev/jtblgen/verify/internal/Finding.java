package dev.jtblgen.verify.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.verify.internal.rule.Check;
import dev.jtblgen.verify.internal.solver.Counterexample;
import dev.jtblgen.verify.internal.solver.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The outcome of checking one rule.
 *
 * @param hasFloats whether it has floats for every choice of its types
 */
public record Finding(Check check, boolean hasFloats, Verdict verdict) {
  /** The columns of the report. */
  public enum Status {
    PROVED,
    TESTED,
    UNDECIDED,
    WRONG,
    DEFINITION;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Status status() {
    if (verdict instanceof Verdict.Refuted) {
      return Status.WRONG;
    }
    if (check.role() == Check.Role.DEFINITION) {
      return Status.DEFINITION;
    }
    if (verdict instanceof Verdict.Proved) {
      return Status.PROVED;
    }
    return verdict instanceof Verdict.Tested ? Status.TESTED : Status.UNDECIDED;
  }

  Span place() {
    return check.record().span();
  }

  /** Why the rule is undecided. */
  String reason() {
    return verdict instanceof Verdict.Undecided open
        ? open.reason()
        : "no input was found for which it applies";
  }

  /** One line, with the rule's place, its status, and the reason if it is undecided. */
  @Override
  public String toString() {
    String line =
        place().file().name() + ":" + place().line() + ": " + status() + ": " + check.name();
    long inputs = verdict instanceof Verdict.Undecided open ? open.inputs() : 0;
    return status() == Status.UNDECIDED
        ? line + ": " + reason() + (inputs == 0 ? "" : "; it held for " + inputs + " inputs")
        : line;
  }

  /** The counterexample of a wrong rule. */
  Optional<Diagnostic> error() {
    if (!(verdict instanceof Verdict.Refuted refuted)) {
      return Optional.empty();
    }
    Counterexample example = refuted.example();
    List<Note> notes = new ArrayList<>();
    if (!example.circumstances().isEmpty()) {
      notes.add(Note.of("where " + String.join(", and ", example.circumstances())));
    }
    notes.add(Note.of("inputs: " + (example.inputs().isEmpty() ? "none" : example.inputsText())));
    notes.add(Note.of("wanted: " + Counterexample.text(example.wanted())));
    notes.add(Note.of("computed: " + Counterexample.text(example.computed())));
    notes.addAll(check.evidence());
    return Optional.of(
        check
            .record()
            .error("wrong-rule", check.name() + " is wrong about " + example.subject())
            .withNotes(notes));
  }
}
