package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Garbage;
import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.MemoryScope;
import dev.jtblgen.sim.internal.machine.Trap;
import dev.jtblgen.sim.internal.machine.VectorClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Blocks that run at once, with their barrier and their view of each other's shared memory. */
final class Cluster {
  static final int MAX_BLOCKS = 16;
  private static final long BLOCK_SPAN = (Space.CLUSTER.end - Space.CLUSTER.start) / MAX_BLOCKS;

  private final List<Block> blocks = new ArrayList<>();
  private final List<PtxThread> threads = new ArrayList<>();

  /** For each thread between its arrival and its wait, the phase in which it arrived. */
  private final Map<PtxThread, Integer> arrivals = new HashMap<>();

  private int phase;
  private int arrived;
  private VectorClock gathered = VectorClock.EMPTY;
  private VectorClock released = VectorClock.EMPTY;

  Cluster(Device device, int firstBlock) {
    for (int rank = 0; rank < device.grid().cluster().count(); rank++) {
      Block block = new Block(device, this, firstBlock + rank);
      blocks.add(block);
      threads.addAll(block.threads());
    }
  }

  List<PtxThread> threads() {
    return threads;
  }

  /** The rank of the block that a {@code shared::cluster} address points into. */
  int rankOf(Block viewer, long address) {
    return Space.CLUSTER.covers(address)
        ? (int) ((address - Space.CLUSTER.start) / BLOCK_SPAN)
        : blocks.indexOf(viewer);
  }

  /** The block that an address in another block's shared memory points into. */
  Block owner(long address) {
    long rank = (address - Space.CLUSTER.start) / BLOCK_SPAN;
    if (rank >= blocks.size()) {
      throw new Trap("there is no block of rank " + rank + " in a cluster of " + blocks.size());
    }
    Block owner = blocks.get((int) rank);
    if (owner.hasExited()) {
      throw new Trap("the block of rank " + rank + " has exited, and its shared memory is gone");
    }
    return owner;
  }

  /** A {@code shared::cluster} address as the block that it points into sees it. */
  static long inOwner(long address) {
    return Space.CLUSTER.covers(address)
        ? Space.SHARED.start + (address - Space.CLUSTER.start) % BLOCK_SPAN
        : address;
  }

  /** The address of the same place in the block of another rank. */
  long map(Block viewer, long address, long rank) {
    long offset = inOwner(address) - Space.SHARED.start;
    if (rank >= MAX_BLOCKS || offset < 0 || offset >= BLOCK_SPAN) {
      return Garbage.word(address) & Type.U32.mask;
    }
    return offset
        + (rank == blocks.indexOf(viewer)
            ? Space.SHARED.start
            : Space.CLUSTER.start + rank * BLOCK_SPAN);
  }

  void arrive(PtxThread thread, MemoryOrder order) {
    if (arrivals.put(thread, phase) != null) {
      throw new Trap("the thread arrives at the cluster's barrier twice without a wait");
    }
    arrived++;
    gathered = gathered.join(thread.clock().release(order, MemoryScope.CLUSTER));
  }

  void await(PtxThread thread) {
    if (!arrivals.containsKey(thread)) {
      throw new Trap("the thread waits at the cluster's barrier without having arrived");
    }
    thread.await(new Wait.InCluster());
  }

  /** Resumes every thread whose wait is over. */
  void synchronize() {
    blocks.forEach(Block::synchronize);
    if (arrived > 0 && haveAllArrived()) {
      for (PtxThread thread : threads) {
        if (arrivals.getOrDefault(thread, -1) != phase) {
          gathered = gathered.join(thread.clock().release());
        }
      }
      released = gathered;
      arrived = 0;
      phase++;
    }
    for (int i = 0; i < threads.size() && !arrivals.isEmpty(); i++) {
      PtxThread thread = threads.get(i);
      if (thread.waitingFor() instanceof Wait.InCluster
          && arrivals.getOrDefault(thread, phase) < phase) {
        arrivals.remove(thread);
        thread.clock().acquire(released);
        thread.clearRequest();
        thread.resume();
      }
    }
  }

  /** A thread that has exited counts as having arrived. */
  private boolean haveAllArrived() {
    return threads.stream()
        .allMatch(thread -> thread.hasExited() || arrivals.getOrDefault(thread, -1) == phase);
  }
}
