package dev.jtblgen.emit;

import dev.jtblgen.emit.internal.diff.Comparison;
import dev.jtblgen.emit.internal.diff.JsonReport;
import dev.jtblgen.emit.internal.diff.Outline;
import dev.jtblgen.emit.internal.diff.Report;
import dev.jtblgen.emit.internal.diff.Side;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.internal.base.DeepStack;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What differs between two descriptions once they are expanded, as {@code jtblgen diff} reports it.
 * Immutable.
 *
 * <p>If the new target has errors, nothing is compared, and asking for the outcome throws a {@link
 * DiagnosticException} with the first. The old target may have errors; the report then says so.
 */
public final class DescriptionDiff {
  private final @Nullable Report report;
  private final List<Diagnostic> diagnostics;

  private DescriptionDiff(@Nullable Report report, List<Diagnostic> diagnostics) {
    this.report = report;
    this.diagnostics = diagnostics;
  }

  /** Compares the records of two loads that had no error. No code in either is run. */
  public static DescriptionDiff between(RecordSet before, RecordSet after) {
    return DeepStack.call(
        () -> compare(before, after),
        () ->
            new DescriptionDiff(
                null, List.of(Diagnostic.error("limit", "a description nests too deeply"))));
  }

  private static DescriptionDiff compare(RecordSet before, RecordSet after) {
    // The sides share nothing, so they are read at the same time.
    Supplier<Side> reading = DeepStack.start(() -> new Side(before));
    Side fresh = new Side(after);
    Side old = reading.get();
    List<Diagnostic> errors = fresh.errors();
    return new DescriptionDiff(errors.isEmpty() ? Comparison.of(old, fresh) : null, errors);
  }

  /** What stood in the way of the comparison. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** Whether any diagnostic is an error. */
  public boolean hasErrors() {
    return report == null;
  }

  /** Whether the two mean the same. */
  public boolean isEmpty() {
    return report().isEmpty();
  }

  /** The report for a terminal. Its wording may change between releases. */
  public String toText() {
    return new Outline(report()).text();
  }

  /** The report for a pull request. Its wording may change between releases. */
  public String toMarkdown() {
    return new Outline(report()).markdown();
  }

  /** The report for programs. A later release may add members to it. */
  public String toJson() {
    return JsonReport.of(report());
  }

  private Report report() {
    if (report == null) {
      throw new DiagnosticException(diagnostics.get(0));
    }
    return report;
  }
}
