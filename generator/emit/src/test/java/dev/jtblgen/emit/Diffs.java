package dev.jtblgen.emit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures how much of the generated code an edit changes. */
final class Diffs {
  private Diffs() {}

  /** The lines that a shortest diff adds and removes, over all classes. */
  static int changedLines(Map<String, String> before, Map<String, String> after) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .mapToInt(
            name ->
                distance(
                    before.getOrDefault(name, "").lines().toList(),
                    after.getOrDefault(name, "").lines().toList()))
        .sum();
  }

  /** For each number of edits, how far into {@code first} each diagonal then reaches. */
  private static int distance(List<String> first, List<String> second) {
    Map<Integer, Integer> reach = new HashMap<>(Map.of(1, 0));
    for (int edits = 0; ; edits++) {
      for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
        int at =
            Math.max(
                reach.getOrDefault(diagonal - 1, -2) + 1, reach.getOrDefault(diagonal + 1, -1));
        while (at < first.size()
            && at - diagonal < second.size()
            && first.get(at).equals(second.get(at - diagonal))) {
          at++;
        }
        if (at >= first.size() && at - diagonal >= second.size()) {
          return edits;
        }
        reach.put(diagonal, at);
      }
    }
  }
}
