package dev.jtblgen.codegen.internal.transform;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map whose entries are forgotten when a walk of the dominator tree leaves their block. */
final class ScopedTable<K, V> {
  private record Change<K, V>(K key, @Nullable V previous, int depth) {}

  private final Map<K, V> entries;
  private final Deque<Change<K, V>> changes = new ArrayDeque<>();
  private int depth;

  /** Starts with room for so many entries. */
  ScopedTable(int expected) {
    entries = new HashMap<>(expected);
  }

  /** Begins the next block in preorder, given its depth in the tree. */
  void enter(int blockDepth) {
    depth = blockDepth;
    while (!changes.isEmpty() && changes.element().depth() >= depth) {
      Change<K, V> change = changes.pop();
      if (change.previous() == null) {
        entries.remove(change.key());
      } else {
        entries.put(change.key(), change.previous());
      }
    }
  }

  @Nullable V get(K key) {
    return entries.get(key);
  }

  void put(K key, V value) {
    V previous = entries.put(key, value);
    // The walk never leaves the root.
    if (depth > 0) {
      changes.push(new Change<>(key, previous, depth));
    }
  }
}
