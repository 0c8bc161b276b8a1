package dev.jtblgen.mc.internal;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.InvalidTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/** Builds the error message for a name that is not among the valid choices. */
public final class Choices {
  private static final int MOST_SUGGESTIONS = 3;
  private static final int MOST_LISTED = 16;

  private Choices() {}

  /** Says that there is no {@code kind} called {@code name}, and suggests the nearest names. */
  public static InvalidTargetException unknown(String kind, String name, Collection<String> known) {
    String problem = "unknown " + kind + " '" + name + "'";
    TreeMap<Integer, List<String>> byMismatch = new TreeMap<>();
    for (String candidate : known) {
      int mismatch = mismatch(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
      byMismatch.computeIfAbsent(mismatch, unused -> new ArrayList<>()).add(candidate);
    }
    if (byMismatch.isEmpty()) {
      return new InvalidTargetException(problem + "; there are none");
    }
    boolean isNear = byMismatch.firstKey() <= Math.max(2, name.length() / 2);
    if (!isNear && known.size() <= MOST_LISTED) {
      return new InvalidTargetException(problem + "; choose from " + String.join(", ", known));
    }
    return new InvalidTargetException(problem + hint(byMismatch.firstEntry().getValue()));
  }

  /**
   * Suggests the names in {@code known} that are one edit away from {@code word}; empty if there
   * are none.
   */
  public static String didYouMean(String word, Collection<String> known) {
    return hint(known.stream().filter(each -> mismatch(word, each) == 1).sorted().toList());
  }

  private static String hint(List<String> names) {
    return names.isEmpty()
        ? ""
        : names.stream()
            .limit(MOST_SUGGESTIONS)
            .collect(joining("' or '", "; did you mean '", "'?"));
  }

  /** The length of what lies between the common start and end. Two swapped letters count once. */
  private static int mismatch(String first, String second) {
    int same = 0;
    while (same < Math.min(first.length(), second.length())
        && first.charAt(same) == second.charAt(same)) {
      same++;
    }
    int firstEnd = first.length();
    int secondEnd = second.length();
    while (Math.min(firstEnd, secondEnd) > same
        && first.charAt(firstEnd - 1) == second.charAt(secondEnd - 1)) {
      firstEnd--;
      secondEnd--;
    }
    boolean isSwap =
        firstEnd == same + 2
            && secondEnd == firstEnd
            && first.charAt(same) == second.charAt(same + 1)
            && first.charAt(same + 1) == second.charAt(same);
    return isSwap ? 1 : Math.max(firstEnd, secondEnd) - same;
  }
}
