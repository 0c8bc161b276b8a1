package dev.jtblgen.lang.internal.term;

import java.util.Arrays;

/**
 * An immutable list with lookup by integer key. A list made by adding to another shares its
 * storage, unless the other has been added to before. So a chain of n additions takes O(n) time and
 * space.
 */
final class PrefixTable<T> {
  private static final class Storage {
    Object[] items = new Object[4];
    int[] keys = new int[4];

    /** Open addressing; holds an index plus one. */
    int[] buckets = new int[8];

    int count;

    void add(int key, Object item) {
      if (count == items.length) {
        items = Arrays.copyOf(items, count * 2);
        keys = Arrays.copyOf(keys, count * 2);
        buckets = new int[count * 4];
        for (int i = 0; i < count; i++) {
          buckets[bucketOf(keys[i])] = i + 1;
        }
      }
      items[count] = item;
      keys[count] = key;
      buckets[bucketOf(key)] = ++count;
    }

    int bucketOf(int key) {
      int mask = buckets.length - 1;
      int bucket = (key * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
      while (buckets[bucket] != 0 && keys[buckets[bucket] - 1] != key) {
        bucket = (bucket + 1) & mask;
      }
      return bucket;
    }
  }

  private final Storage storage;
  final int size;

  PrefixTable() {
    this(new Storage(), 0);
  }

  private PrefixTable(Storage storage, int size) {
    this.storage = storage;
    this.size = size;
  }

  /** The index of the key, or -1. */
  int indexOf(int key) {
    int index = storage.buckets[storage.bucketOf(key)] - 1;
    return index < size ? index : -1;
  }

  @SuppressWarnings("unchecked") // Only plus() stores items, and it takes a T.
  T get(int index) {
    return (T) storage.items[index];
  }

  /** This list with one more item, unless it has the key already. */
  PrefixTable<T> plus(int key, T item) {
    if (indexOf(key) >= 0) {
      return this;
    }
    Storage target = storage;
    if (storage.count != size) {
      target = new Storage();
      for (int i = 0; i < size; i++) {
        target.add(storage.keys[i], storage.items[i]);
      }
    }
    target.add(key, item);
    return new PrefixTable<>(target, size + 1);
  }
}
