package dev.jtblgen.codegen.internal.allocate;

import java.util.Arrays;

/**
 * The slots at which a lane is live, as disjoint segments. Segments with one value number hold the
 * same bits wherever they overlap, so they may share a register.
 *
 * <p>Every lane has an interval, so each is stored in a single array. The array is a gap buffer,
 * since changes mostly come in the order of the code.
 */
final class Interval {
  /** What {@link #valueAt} gives where the lane is not live. */
  static final int DEAD = Integer.MIN_VALUE;

  // A segment's fields. Its end is excluded.
  private static final int START = 0;
  private static final int END = 1;
  private static final int VALUE = 2;
  private static final int FIELDS = 3;

  private int[] fields = new int[FIELDS];
  private int count;

  /** How many segments lie before the gap. */
  private int gap;

  /** Adds a segment, which may overlap only those of its own value. */
  void add(int start, int end, int value) {
    int first = start;
    int last = end;
    moveGap(countBefore(end + 1));
    if (gap > 0 && get(gap - 1, START) == end && get(gap - 1, VALUE) != value) {
      moveGap(gap - 1);
    }
    while (gap > 0 && get(gap - 1, END) >= first && get(gap - 1, VALUE) == value) {
      first = Math.min(first, get(gap - 1, START));
      last = Math.max(last, get(gap - 1, END));
      gap--;
      count--;
    }
    if (FIELDS * count == fields.length) {
      int[] full = fields;
      int after = FIELDS * (count - gap);
      fields = Arrays.copyOf(full, 2 * full.length);
      System.arraycopy(full, full.length - after, fields, fields.length - after, after);
    }
    fields[FIELDS * gap + START] = first;
    fields[FIELDS * gap + END] = last;
    fields[FIELDS * gap + VALUE] = value;
    gap++;
    count++;
  }

  void addAll(Interval other) {
    addWithin(other, 0, Integer.MAX_VALUE);
  }

  /** Adds what {@code other} has from {@code start} to {@code end}. */
  void addWithin(Interval other, int start, int end) {
    for (int at = other.firstEndingAfter(start);
        at < other.count && other.get(at, START) < end;
        at++) {
      add(
          Math.max(start, other.get(at, START)),
          Math.min(end, other.get(at, END)),
          other.get(at, VALUE));
    }
  }

  int segmentCount() {
    return count;
  }

  /** The number of the value that the lane holds at a slot, or {@link #DEAD}. */
  int valueAt(int slot) {
    int at = firstEndingAfter(slot);
    return at < count && get(at, START) <= slot ? get(at, VALUE) : DEAD;
  }

  /** Whether the two hold different values at some slot. */
  boolean conflictsWith(Interval other) {
    if (other.count < count) {
      return other.conflictsWith(this);
    }
    for (int own = 0; own < count; own++) {
      for (int at = other.firstEndingAfter(get(own, START));
          at < other.count && other.get(at, START) < get(own, END);
          at++) {
        if (other.get(at, VALUE) != get(own, VALUE)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The start and the end of each run of live slots, in turn. */
  int[] bounds() {
    int[] bounds = new int[2 * count];
    int length = 0;
    for (int at = 0; at < count; at++) {
      if (length == 0 || bounds[length - 1] != get(at, START)) {
        bounds[length] = get(at, START);
        length += 2;
      }
      bounds[length - 1] = get(at, END);
    }
    return length == bounds.length ? bounds : Arrays.copyOf(bounds, length);
  }

  private int get(int segment, int field) {
    return fields[
        (segment < gap ? FIELDS * segment : fields.length - FIELDS * (count - segment)) + field];
  }

  /** How many segments start before a slot. */
  private int countBefore(int slot) {
    if (count == 0 || get(count - 1, START) < slot) {
      return count;
    }
    int low = 0;
    int high = count - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (get(middle, START) < slot) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int firstEndingAfter(int slot) {
    int before = countBefore(slot);
    return before > 0 && get(before - 1, END) > slot ? before - 1 : before;
  }

  private void moveGap(int place) {
    int width = fields.length - FIELDS * count;
    if (place < gap) {
      System.arraycopy(
          fields, FIELDS * place, fields, FIELDS * place + width, FIELDS * (gap - place));
    } else if (place > gap) {
      System.arraycopy(fields, FIELDS * gap + width, fields, FIELDS * gap, FIELDS * (place - gap));
    }
    gap = place;
  }
}
