package dev.jtblgen.codegen.internal.allocate;

import java.util.Map;
import java.util.TreeMap;

/** The slots at which a register holds a value, as disjoint ranges that exclude their ends. */
final class Interval {
  private final TreeMap<Integer, Integer> endByStart = new TreeMap<>();

  void add(int start, int end) {
    int from = start;
    int to = end;
    for (Map.Entry<Integer, Integer> touching = endByStart.floorEntry(to);
        touching != null && touching.getValue() >= from;
        touching = endByStart.floorEntry(to)) {
      from = Math.min(from, touching.getKey());
      to = Math.max(to, touching.getValue());
      endByStart.remove(touching.getKey());
    }
    endByStart.put(from, to);
  }

  void addAll(Interval other) {
    other.endByStart.forEach(this::add);
  }

  int start() {
    return endByStart.firstKey();
  }

  int rangeCount() {
    return endByStart.size();
  }

  boolean overlaps(Interval other) {
    if (other.rangeCount() < rangeCount()) {
      return other.overlaps(this);
    }
    for (Map.Entry<Integer, Integer> range : endByStart.entrySet()) {
      Map.Entry<Integer, Integer> before = other.endByStart.lowerEntry(range.getValue());
      if (before != null && before.getValue() > range.getKey()) {
        return true;
      }
    }
    return false;
  }
}
