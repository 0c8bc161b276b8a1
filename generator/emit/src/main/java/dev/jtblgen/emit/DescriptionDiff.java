package dev.jtblgen.emit;

import dev.jtblgen.emit.internal.diff.Comparison;
import dev.jtblgen.emit.internal.diff.JsonReport;
import dev.jtblgen.emit.internal.diff.Outline;
import dev.jtblgen.emit.internal.diff.Report;
import dev.jtblgen.emit.internal.diff.Side;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.List;

/** What differs between two descriptions once they are expanded. Immutable. */
public final class DescriptionDiff {
  private final Report report;
  private final List<Diagnostic> errors;

  private DescriptionDiff(Report report, List<Diagnostic> errors) {
    this.report = report;
    this.errors = errors;
  }

  /** Compares them. No code in either is run. */
  public static DescriptionDiff between(RecordSet before, RecordSet after) {
    return LargeStack.call(
        () -> {
          Side fresh = new Side(after);
          return fresh.errors().isEmpty()
              ? new DescriptionDiff(Comparison.of(new Side(before), fresh), List.of())
              : failure(fresh.errors());
        },
        () -> failure(List.of(Diagnostic.error("limit", "a description nests too deeply"))));
  }

  private static DescriptionDiff failure(List<Diagnostic> errors) {
    return new DescriptionDiff(
        new Report(List.of(), List.of(), List.of(), List.of(), List.of()), errors);
  }

  /** The errors of the new target. If there are any, nothing has been compared. */
  public List<Diagnostic> errors() {
    return errors;
  }

  /** Whether the two mean the same. */
  public boolean isEmpty() {
    return report.isEmpty();
  }

  /** The report for a terminal. */
  public String toText() {
    return new Outline(report).text();
  }

  /** The report for a pull request. */
  public String toMarkdown() {
    return new Outline(report).markdown();
  }

  /** The report for programs. */
  public String toJson() {
    return JsonReport.of(report);
  }
}
