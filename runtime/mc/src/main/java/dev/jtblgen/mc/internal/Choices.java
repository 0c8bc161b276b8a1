package dev.jtblgen.mc.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.InvalidTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Words the refusal of a name that is not among the choices. */
public final class Choices {
  private static final int MOST_SUGGESTIONS = 3;
  private static final int MOST_LISTED = 16;

  private Choices() {}

  /** Says that there is no {@code kind} called {@code name}, and suggests the nearest names. */
  public static InvalidTargetException unknown(String kind, String name, Collection<String> known) {
    String problem = "unknown " + kind + " '" + name + "'";
    TreeMap<Integer, List<String>> byDistance = new TreeMap<>();
    for (String candidate : known) {
      byDistance
          .computeIfAbsent(distance(name, candidate), distance -> new ArrayList<>())
          .add(candidate);
    }
    if (byDistance.isEmpty()) {
      return new InvalidTargetException(problem + "; there are none");
    }
    boolean isNear = byDistance.firstKey() <= Math.max(2, name.length() / 2);
    if (!isNear && known.size() <= MOST_LISTED) {
      return new InvalidTargetException(problem + "; choose from " + String.join(", ", known));
    }
    String nearest =
        byDistance.firstEntry().getValue().stream()
            .limit(MOST_SUGGESTIONS)
            .collect(joining("' or '", "'", "'"));
    return new InvalidTargetException(problem + "; did you mean " + nearest + "?");
  }

  private static int distance(String typed, String candidate) {
    int[] row = IntStream.rangeClosed(0, candidate.length()).toArray();
    for (int i = 0; i < typed.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < candidate.length(); j++) {
        int replace = diagonal + (typed.regionMatches(true, i, candidate, j, 1) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[candidate.length()];
  }
}
