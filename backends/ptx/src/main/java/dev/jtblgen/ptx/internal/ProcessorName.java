package dev.jtblgen.ptx.internal;

import dev.jtblgen.mc.subtarget.FeatureTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an architecture's name, such as {@code sm_100a}. Names sort by number, and then by
 * how many instructions the suffix adds.
 */
record ProcessorName(String text, int number, String suffix) implements Comparable<ProcessorName> {
  /** Null for a name that is no architecture's, such as {@code generic}. */
  static @Nullable ProcessorName of(String text) {
    int start = text.indexOf('_') + 1;
    int end = start;
    while (end < text.length() && end < start + 9 && Character.isDigit(text.charAt(end))) {
      end++;
    }
    return end > start && (text.startsWith("sm_") || text.startsWith("compute_"))
        ? new ProcessorName(text, Integer.parseInt(text, start, end, 10), text.substring(end))
        : null;
  }

  /** The architectures of a description, oldest first. */
  static List<ProcessorName> allOf(FeatureTable table) {
    List<ProcessorName> names = new ArrayList<>();
    for (String each : table.processors()) {
      ProcessorName name = of(each);
      if (name != null) {
        names.add(name);
      }
    }
    Collections.sort(names);
    return names;
  }

  /**
   * Whether the name has no suffix. Every later architecture then has all of this one's
   * instructions.
   */
  boolean isPlain() {
    return suffix.isEmpty();
  }

  private int rank() {
    return isPlain() ? 0 : suffix.equals("f") ? 1 : 2;
  }

  @Override
  public int compareTo(ProcessorName other) {
    if (number != other.number) {
      return Integer.compare(number, other.number);
    }
    return rank() != other.rank() ? rank() - other.rank() : text.compareTo(other.text);
  }
}
