package dev.jtblgen.tools.internal;

import dev.jtblgen.iss.Profile;
import dev.jtblgen.iss.Simulation;
import java.util.List;
import java.util.Locale;

/** The tables of {@code jsim --profile}. */
final class ProfileReport {
  private static final int ADDRESSES_SHOWN = 20;

  private final StringBuilder text = new StringBuilder();
  private final long allCycles;

  private ProfileReport(long allCycles) {
    this.allCycles = allCycles;
  }

  static String of(Simulation simulation) {
    Profile profile = simulation.profile();
    ProfileReport report = new ProfileReport(simulation.cycles());
    report.table("function", profile.byFunction());
    report.table("instruction", profile.byOpcode());
    report.table(
        "address",
        profile.entries().stream().limit(ADDRESSES_SHOWN).map(it -> row(it, simulation)).toList());
    return report.text.toString();
  }

  private static Profile.Total row(Profile.Entry entry, Simulation simulation) {
    String symbol = simulation.symbolize(entry.address()).orElse("?");
    String name = "0x%x %s: %s".formatted(entry.address(), symbol, entry.text());
    return new Profile.Total(name, entry.instructions(), entry.cycles());
  }

  private void table(String heading, List<Profile.Total> rows) {
    line("cycles", "share", "executed", heading);
    for (Profile.Total row : rows) {
      double share = 100.0 * row.cycles() / Math.max(1, allCycles);
      line(
          row.cycles(),
          String.format(Locale.ROOT, "%.1f%%", share),
          row.instructions(),
          row.name());
    }
    text.append('\n');
  }

  private void line(Object cycles, String share, Object instructions, String name) {
    text.append("%12s %6s %12s  %s\n".formatted(cycles, share, instructions, name));
  }
}
