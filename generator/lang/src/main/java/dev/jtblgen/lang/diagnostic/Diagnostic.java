package dev.jtblgen.lang.diagnostic;

import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One error, warning or requested message.
 *
 * @param severity how much it matters
 * @param tag a stable name for this kind of problem, such as {@code unknown-class}
 * @param message what is wrong, starting in lower case and with no full stop
 * @param span where; empty only if no source is at fault, as when the root file is missing
 * @param notes related places and hints
 */
public record Diagnostic(
    Severity severity, String tag, String message, Optional<Span> span, List<Note> notes) {
  /** Copies the notes. */
  public Diagnostic {
    notes = List.copyOf(notes);
  }

  /** An error at a place. */
  public static Diagnostic error(String tag, Span span, String message) {
    return new Diagnostic(Severity.ERROR, tag, message, Optional.of(span), List.of());
  }

  /** An error that has no place in any source. */
  public static Diagnostic error(String tag, String message) {
    return new Diagnostic(Severity.ERROR, tag, message, Optional.empty(), List.of());
  }

  /** A warning at a place. */
  public static Diagnostic warning(String tag, Span span, String message) {
    return new Diagnostic(Severity.WARNING, tag, message, Optional.of(span), List.of());
  }

  /** This diagnostic with one more note. */
  public Diagnostic withNote(Span place, String remark) {
    return withNotes(List.of(Note.at(place, remark)));
  }

  /** This diagnostic with more notes. */
  public Diagnostic withNotes(List<Note> more) {
    List<Note> all = new ArrayList<>(notes);
    all.addAll(more);
    return new Diagnostic(severity, tag, message, span, all);
  }

  /** Whether the severity is {@link Severity#ERROR}. */
  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** The plain rendering: see {@link DiagnosticRenderer#PLAIN}. */
  @Override
  public String toString() {
    return DiagnosticRenderer.PLAIN.render(this);
  }
}
