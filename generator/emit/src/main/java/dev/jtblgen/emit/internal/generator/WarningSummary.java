package dev.jtblgen.emit.internal.generator;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.model.internal.common.BaseLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Sums up in one line the warnings about a description that is written for LLVM's {@code
 * Target.td}. LLVM's own files trip checks that llvm-tblgen lacks, and their user cannot mend them.
 */
public final class WarningSummary {
  /** The tag of the one line. */
  private static final String TAG = "summary";

  private final SortedMap<String, Integer> counts = new TreeMap<>();

  private final Set<String> silenced;

  /** Starts with no warnings. Those whose tags are {@code silenced} are not counted. */
  public WarningSummary(Set<String> silenced) {
    this.silenced = Set.copyOf(silenced);
  }

  /**
   * Counts the warnings that are summed up, and returns the diagnostics that remain to be shown.
   */
  public List<Diagnostic> fold(List<Diagnostic> diagnostics, RecordSet records) {
    if (BaseLibrary.of(records).isStrict() || records.findClass("HwMode").isEmpty()) {
      return diagnostics;
    }
    List<Diagnostic> others = new ArrayList<>();
    for (Diagnostic each : diagnostics) {
      if (each.severity() != Severity.WARNING) {
        others.add(each);
      } else if (!silenced.contains(each.tag())) {
        counts.merge(each.tag(), 1, Integer::sum);
      }
    }
    return others;
  }

  /**
   * The one line, or nothing if no warning was counted.
   *
   * @param option what the user gives to see them all
   */
  public List<Diagnostic> summary(String option) {
    if (counts.isEmpty()) {
      return List.of();
    }
    String message =
        counts.entrySet().stream()
            .map(each -> each.getValue() + " " + each.getKey())
            .collect(
                joining(
                    ", ",
                    "the description trips checks that llvm-tblgen lacks (",
                    "); " + option + " lists them"));
    return List.of(Diagnostic.of(Severity.WARNING, TAG, message));
  }
}
