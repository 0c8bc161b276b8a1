package dev.jtblgen.emit;

import dev.jtblgen.emit.internal.diff.Comparison;
import dev.jtblgen.emit.internal.diff.JsonReport;
import dev.jtblgen.emit.internal.diff.Outline;
import dev.jtblgen.emit.internal.diff.Report;
import dev.jtblgen.emit.internal.diff.Side;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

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
    // The sides share nothing, so they are read at the same time.
    CompletableFuture<Optional<Side>> reading =
        CompletableFuture.supplyAsync(
            () -> read(before), task -> new Thread(task, "jtblgen-diff").start());
    Optional<Side> fresh = read(after);
    Optional<Side> old = reading.join();
    DescriptionDiff tooDeep =
        failure(List.of(Diagnostic.error("limit", "a description nests too deeply")));
    if (old.isEmpty() || fresh.isEmpty()) {
      return tooDeep;
    } else if (!fresh.get().errors().isEmpty()) {
      return failure(fresh.get().errors());
    }
    return LargeStack.call(
        () -> new DescriptionDiff(Comparison.of(old.get(), fresh.get()), List.of()), () -> tooDeep);
  }

  private static Optional<Side> read(RecordSet records) {
    return LargeStack.call(() -> Optional.of(new Side(records)), Optional::empty);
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
