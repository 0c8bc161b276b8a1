package dev.jtblgen.codegen.internal.allocate;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The slots at which a lane is live, as disjoint segments. Segments with one value number hold the
 * same bits wherever they overlap, so they may share a register.
 */
final class Interval {
  /** The end is excluded. */
  record Segment(int start, int end, int value) {}

  private final TreeMap<Integer, Segment> byStart = new TreeMap<>();

  /** Adds a segment, which may overlap only those of its own value. */
  void add(Segment added) {
    int start = added.start();
    int end = added.end();
    Segment next = byStart.get(end);
    if (next != null && next.value() == added.value()) {
      byStart.remove(end);
      end = next.end();
    }
    for (Segment before = lastBefore(end);
        before != null && before.end() >= start && before.value() == added.value();
        before = lastBefore(end)) {
      start = Math.min(start, before.start());
      end = Math.max(end, before.end());
      byStart.remove(before.start());
    }
    byStart.put(start, new Segment(start, end, added.value()));
  }

  void addAll(Interval other) {
    other.segments().forEach(this::add);
  }

  /** Adds what {@code other} has from {@code start} to {@code end}. */
  void addWithin(Interval other, int start, int end) {
    for (Segment each = other.lastBefore(end);
        each != null && each.end() > start;
        each = other.lastBefore(each.start())) {
      add(new Segment(Math.max(start, each.start()), Math.min(end, each.end()), each.value()));
    }
  }

  Collection<Segment> segments() {
    return byStart.values();
  }

  @Nullable Segment at(int slot) {
    Segment found = lastBefore(slot + 1);
    return found != null && found.end() > slot ? found : null;
  }

  /** Whether the two hold different values at some slot. */
  boolean conflictsWith(Interval other) {
    if (other.byStart.size() < byStart.size()) {
      return other.conflictsWith(this);
    }
    for (Segment own : segments()) {
      for (Segment each = other.lastBefore(own.end());
          each != null && each.end() > own.start();
          each = other.lastBefore(each.start())) {
        if (each.value() != own.value()) {
          return true;
        }
      }
    }
    return false;
  }

  /** The start and the end of each run of live slots, in turn. */
  int[] bounds() {
    int[] bounds = new int[2 * byStart.size()];
    int count = 0;
    for (Segment each : segments()) {
      if (count == 0 || bounds[count - 1] != each.start()) {
        bounds[count] = each.start();
        count += 2;
      }
      bounds[count - 1] = each.end();
    }
    return Arrays.copyOf(bounds, count);
  }

  private @Nullable Segment lastBefore(int slot) {
    Map.Entry<Integer, Segment> entry = byStart.lowerEntry(slot);
    return entry == null ? null : entry.getValue();
  }
}
