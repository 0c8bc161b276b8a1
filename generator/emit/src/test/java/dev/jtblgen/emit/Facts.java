package dev.jtblgen.emit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** What one side of a comparison says: for each kind of fact, a text for each thing's name. */
final class Facts {
  private final SortedMap<String, SortedMap<String, String>> byKind = new TreeMap<>();

  void put(String kind, String name, Object value) {
    byKind.computeIfAbsent(kind, key -> new TreeMap<>()).put(name, value.toString());
  }

  /** How many there are of each kind. */
  SortedMap<String, Integer> counts() {
    SortedMap<String, Integer> counts = new TreeMap<>();
    byKind.forEach((kind, facts) -> counts.put(kind, facts.size()));
    return counts;
  }

  /** A line for each fact that the two do not share. */
  List<String> differences(Facts expected) {
    List<String> lines = new ArrayList<>();
    for (String kind : union(byKind, expected.byKind)) {
      Map<String, String> ours = byKind.getOrDefault(kind, new TreeMap<>());
      Map<String, String> theirs = expected.byKind.getOrDefault(kind, new TreeMap<>());
      for (String name : union(ours, theirs)) {
        if (!Objects.equals(ours.get(name), theirs.get(name))) {
          lines.add("%s %s: %s, not %s".formatted(kind, name, ours.get(name), theirs.get(name)));
        }
      }
    }
    return lines;
  }

  private static Set<String> union(Map<String, ?> first, Map<String, ?> second) {
    Set<String> keys = new TreeSet<>(first.keySet());
    keys.addAll(second.keySet());
    return keys;
  }
}
