package dev.jtblgen.emit.internal.java;

import dev.jtblgen.model.internal.common.ContentHash;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Cuts a sequence into runs that fit a limit. A cut goes before the item whose name has the lowest
 * hash, so the cuts depend on names and not on positions, and a new item moves no other item to
 * another run.
 */
public final class Runs {
  /** Well under the 8,000 bytes above which HotSpot does not compile a method. */
  public static final int METHOD_BYTES = 6_000;

  private Runs() {}

  /**
   * The label of one of several runs. A later run is named after its first item, which is stable.
   * The first run is not, since an item may be added before its first.
   */
  public static <T> String label(List<List<T>> runs, List<T> run, Function<T, String> name) {
    String first = name.apply(run.get(0));
    return first.equals(name.apply(runs.get(0).get(0))) ? "First" : "From" + first;
  }

  /** At least one run, in order. An item that alone passes the limit has a run to itself. */
  public static <T> List<List<T>> split(
      List<T> items, Function<T, String> name, ToIntFunction<T> weight, int limit) {
    int[] hashes = items.stream().mapToInt(item -> ContentHash.of(name.apply(item))).toArray();
    long[] weightBefore = new long[items.size() + 1];
    for (int index = 0; index < items.size(); index++) {
      weightBefore[index + 1] = weightBefore[index] + weight.applyAsInt(items.get(index));
    }
    List<List<T>> runs = new ArrayList<>();
    Deque<Integer> ends = new ArrayDeque<>(List.of(items.size()));
    int start = 0;
    while (!ends.isEmpty()) {
      int end = ends.getFirst();
      if (end - start <= 1 || weightBefore[end] - weightBefore[start] <= limit) {
        runs.add(items.subList(start, ends.pop()));
        start = end;
      } else {
        int cut = start + 1;
        for (int index = cut; index < end; index++) {
          cut = hashes[index] < hashes[cut] ? index : cut;
        }
        ends.push(cut);
      }
    }
    return runs;
  }
}
