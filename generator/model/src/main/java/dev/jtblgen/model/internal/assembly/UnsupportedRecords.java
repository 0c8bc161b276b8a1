package dev.jtblgen.model.internal.assembly;

import dev.jtblgen.model.internal.common.Description;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects the records of one of LLVM's targets that cannot be generated, and reports them briefly.
 */
final class UnsupportedRecords {
  private static final int MOST_NAMED = 3;

  private record Reason(String what, String why) {}

  private final Map<Reason, List<String>> names = new LinkedHashMap<>();

  /** Notes a record; {@code what} is a singular noun, and {@code why} a clause about one. */
  void add(String what, String name, String why) {
    names.computeIfAbsent(new Reason(what, why), key -> new ArrayList<>()).add(name);
  }

  void report(Description description) {
    names.forEach(
        (reason, all) -> {
          String plural = all.size() == 1 ? "" : reason.what().endsWith("s") ? "es" : "s";
          description.leaveOut(
              "%s %s%s (%s%s)"
                  .formatted(
                      all.size(),
                      reason.what(),
                      plural,
                      String.join(", ", all.subList(0, Math.min(all.size(), MOST_NAMED))),
                      all.size() > MOST_NAMED ? ", ..." : ""),
              reason.why());
        });
  }
}
