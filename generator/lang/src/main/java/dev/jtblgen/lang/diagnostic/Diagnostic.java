package dev.jtblgen.lang.diagnostic;

import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One error, warning or requested message. Immutable, and equal by content. */
public final class Diagnostic {
  private final Severity severity;
  private final String tag;
  private final String message;
  private final Optional<Span> span;
  private final List<Note> notes;
  private final Optional<Fix> fix;

  private Diagnostic(
      Severity severity,
      String tag,
      String message,
      Optional<Span> span,
      List<Note> notes,
      Optional<Fix> fix) {
    this.severity = severity;
    this.tag = tag;
    this.message = message;
    this.span = span;
    this.notes = List.copyOf(notes);
    this.fix = fix;
  }

  /** A diagnostic with no place and no notes. */
  public static Diagnostic of(Severity severity, String tag, String message) {
    return new Diagnostic(severity, tag, message, Optional.empty(), List.of(), Optional.empty());
  }

  /** An error at a place. */
  public static Diagnostic error(String tag, Span span, String message) {
    return error(tag, message).at(span);
  }

  /** An error that has no place in any source. */
  public static Diagnostic error(String tag, String message) {
    return of(Severity.ERROR, tag, message);
  }

  /** A warning at a place. */
  public static Diagnostic warning(String tag, Span span, String message) {
    return of(Severity.WARNING, tag, message).at(span);
  }

  /** How much it matters. */
  public Severity severity() {
    return severity;
  }

  /** A stable name for this kind of problem, such as {@code unknown-class}. */
  public String tag() {
    return tag;
  }

  /**
   * What is wrong, in lower case and with no full stop. The wording may change between releases.
   */
  public String message() {
    return message;
  }

  /** Where; empty only if no source is at fault, as when the root file is missing. */
  public Optional<Span> span() {
    return span;
  }

  /** Related places and hints. */
  public List<Note> notes() {
    return notes;
  }

  /** An edit that probably mends the problem, which an editor can offer. */
  public Optional<Fix> fix() {
    return fix;
  }

  /** This diagnostic at another place. */
  public Diagnostic at(Span place) {
    return new Diagnostic(severity, tag, message, Optional.of(place), notes, fix);
  }

  /** This diagnostic with one more note. */
  public Diagnostic withNote(Span place, String remark) {
    return withNotes(List.of(Note.at(place, remark)));
  }

  /** This diagnostic with more notes. */
  public Diagnostic withNotes(List<Note> more) {
    List<Note> all = new ArrayList<>(notes);
    all.addAll(more);
    return new Diagnostic(severity, tag, message, span, all, fix);
  }

  /** This diagnostic with an edit that probably mends it. */
  public Diagnostic withFix(Fix proposed) {
    return new Diagnostic(severity, tag, message, span, notes, Optional.of(proposed));
  }

  /**
   * This diagnostic with "did you mean", if a known name is near the wrong one. It gains a fix if
   * its place, or that of a note, spells the wrong name out.
   */
  public Diagnostic suggesting(String wrong, Iterable<String> known) {
    List<String> near = Suggestions.nearest(wrong, known, 1);
    if (near.isEmpty()) {
      return this;
    }
    Optional<Fix> found =
        Stream.concat(span.stream(), notes.stream().flatMap(note -> note.span().stream()))
            .flatMap(place -> Fix.ofWord(place, wrong, near.get(0)).stream())
            .findFirst();
    return new Diagnostic(
        severity, tag, message + Suggestions.advice(near.get(0)), span, notes, found);
  }

  /** Whether the severity is {@link Severity#ERROR}. */
  public boolean isError() {
    return severity == Severity.ERROR;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Diagnostic that
        && severity == that.severity
        && tag.equals(that.tag)
        && message.equals(that.message)
        && span.equals(that.span)
        && notes.equals(that.notes)
        && fix.equals(that.fix);
  }

  @Override
  public int hashCode() {
    return Objects.hash(tag, message, span);
  }

  /** The plain rendering: see {@link DiagnosticRenderer#PLAIN}. */
  @Override
  public String toString() {
    return DiagnosticRenderer.PLAIN.render(this);
  }
}
