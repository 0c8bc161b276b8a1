package dev.jtblgen.sim.internal.machine;

import org.jspecify.annotations.Nullable;

/**
 * How an access takes part in synchronization.
 *
 * @param scope null for a plain access, which races with any unordered store
 * @param acquires whether a load acquires at once; otherwise the thread's next fence does
 * @param releases whether a store releases by itself; otherwise only what a fence has released
 */
public record MemoryOrder(@Nullable MemoryScope scope, boolean acquires, boolean releases) {
  public static final MemoryOrder PLAIN = new MemoryOrder(null, false, false);

  /**
   * A volatile access, or an atomic operation that states no order. It counts as an acquire,
   * because code written before PTX had a memory model puts a fence only on the writer's side.
   */
  public static final MemoryOrder VOLATILE = new MemoryOrder(MemoryScope.DEVICE, true, false);
}
