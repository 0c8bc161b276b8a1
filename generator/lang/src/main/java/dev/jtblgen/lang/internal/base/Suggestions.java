package dev.jtblgen.lang.internal.base;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds the name that was probably meant. */
public final class Suggestions {
  private Suggestions() {}

  /** Returns {@code "; did you mean 'x'?"} to end a message with, or "" if no name is near. */
  public static String didYouMean(String wrong, Iterable<String> known) {
    List<String> near = nearest(wrong, known, 1);
    return near.isEmpty() ? "" : advice(near.get(0));
  }

  /** The end of a message that proposes a name. */
  public static String advice(String meant) {
    return "; did you mean '" + meant + "'?";
  }

  /** Up to {@code count} of the known names that are near {@code wrong}, the nearest first. */
  public static List<String> nearest(String wrong, Iterable<String> known, int count) {
    int limit = Math.min(4, Math.max(1, (wrong.length() + 1) / 3));
    String folded = wrong.toLowerCase(Locale.ROOT);
    Map<Integer, Set<String>> byScore = new TreeMap<>();
    for (String name : known) {
      if (Math.abs(name.length() - wrong.length()) > limit || name.equals(wrong)) {
        continue;
      }
      int edits = distance(folded, name.toLowerCase(Locale.ROOT), limit);
      // Replacing every letter of a name is no likeness.
      if (edits <= limit && edits < Math.max(name.length(), wrong.length())) {
        int score = edits * 16 + distance(wrong, name, 14);
        byScore.computeIfAbsent(score, unused -> new TreeSet<>()).add(name);
      }
    }
    return byScore.values().stream().flatMap(Set::stream).limit(count).toList();
  }

  /**
   * The number of insertions, deletions, replacements and swaps of neighbours that turn one name
   * into the other, or {@code limit + 1} if it is more than {@code limit}.
   */
  public static int distance(String first, String second, int limit) {
    if (Math.abs(first.length() - second.length()) > limit) {
      return limit + 1;
    }
    int width = second.length() + 1;
    int[] older = new int[width];
    int[] previous = new int[width];
    int[] current = new int[width];
    for (int j = 0; j < width; j++) {
      previous[j] = j;
      current[j] = limit + 1;
      older[j] = limit + 1;
    }
    for (int i = 1; i <= first.length(); i++) {
      // Only a band around the diagonal can stay within the limit.
      int from = Math.max(1, i - limit);
      int to = Math.min(width - 1, i + limit);
      current[from - 1] = from == 1 ? i : limit + 1;
      int best = current[from - 1];
      for (int j = from; j <= to; j++) {
        char letter = first.charAt(i - 1);
        int edits = previous[j - 1] + (letter == second.charAt(j - 1) ? 0 : 1);
        edits = Math.min(edits, Math.min(previous[j], current[j - 1]) + 1);
        if (i > 1
            && j > 1
            && letter == second.charAt(j - 2)
            && first.charAt(i - 2) == second.charAt(j - 1)) {
          edits = Math.min(edits, older[j - 2] + 1);
        }
        current[j] = edits;
        best = Math.min(best, edits);
      }
      if (best > limit) {
        return limit + 1;
      }
      int[] spare = older;
      older = previous;
      previous = current;
      current = spare;
    }
    return Math.min(previous[width - 1], limit + 1);
  }
}
