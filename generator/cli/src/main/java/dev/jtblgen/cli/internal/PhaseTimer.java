package dev.jtblgen.cli.internal;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Measures consecutive phases by the wall clock. */
final class PhaseTimer {
  private final Map<String, Long> nanoseconds = new LinkedHashMap<>();
  private final long start = System.nanoTime();
  private long phaseStart = start;

  void endPhase(String name) {
    long now = System.nanoTime();
    nanoseconds.put(name, nanoseconds.getOrDefault(name, 0L) + now - phaseStart);
    phaseStart = now;
  }

  /** The table has the shape of llvm-tblgen's, which scripts read. */
  String report() {
    long total = Math.max(1, phaseStart - start);
    String rule = "===" + "-".repeat(73) + "===\n";
    StringBuilder text =
        new StringBuilder(rule + " ".repeat(29) + "TableGen Phase Timing\n" + rule);
    text.append(
        String.format(
            Locale.ROOT,
            "  Total Execution Time: %.4f seconds (%<.4f wall clock)\n\n",
            total / 1e9));
    text.append("   ---Wall Time---  --- Name ---\n");
    nanoseconds.forEach((name, time) -> text.append(row(name, time, total)));
    return text.append(row("Total", total, total)).append('\n').toString();
  }

  private static String row(String name, long time, long total) {
    return String.format(
        Locale.ROOT, "%9.4f (%5.1f%%)  %s\n", time / 1e9, 100.0 * time / total, name);
  }
}
