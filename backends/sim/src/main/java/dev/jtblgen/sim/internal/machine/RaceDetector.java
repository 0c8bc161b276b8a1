package dev.jtblgen.sim.internal.machine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The state of race detection that a whole launch shares. An <em>agent</em> is a thread or an
 * mbarrier, and has one entry in each vector clock. Agents are numbered block by block, in the
 * order in which the blocks run, with each block's threads before its mbarriers.
 */
public final class RaceDetector {
  /** More mbarriers than this in a block share agents, which can only hide a race. */
  private static final int BARRIER_AGENTS = 64;

  /** The history of regions above this size is forgotten, oldest first, once it grows too large. */
  private static final int LARGE_REGION = 1 << 20;

  private static final int MAX_PAGES = (8 << 20) / AccessHistory.PAGE_BYTES;

  private record Eviction(Region region, Runnable action) {}

  private final boolean isOn;
  private final Extent block;
  private final int stride;
  private final int agents;
  private final int clusterSize;
  private final IntFunction<Extent> blockIds;
  private final List<Location> locations;
  private final Deque<Eviction> evictions = new ArrayDeque<>();
  private final long pageLimit =
      Math.min(MAX_PAGES, Runtime.getRuntime().maxMemory() / (128L * AccessHistory.PAGE_BYTES));
  private int barriers;
  private int phases;

  /**
   * Prepares for a launch.
   *
   * @param blockIds the position of the block that runs as the nth; a cluster's blocks are adjacent
   */
  public RaceDetector(
      boolean isWanted,
      Extent block,
      long blocks,
      int clusterSize,
      IntFunction<Extent> blockIds,
      List<Location> locations) {
    this.block = block;
    this.stride = (int) Bytes.alignUp(block.count(), VectorClock.WIDTH) + BARRIER_AGENTS;
    this.isOn = isWanted && blocks * stride <= Integer.MAX_VALUE;
    this.agents = isOn ? (int) blocks * stride : stride;
    this.clusterSize = clusterSize;
    this.blockIds = blockIds;
    this.locations = locations;
  }

  public ThreadClock newClock(int blockNumber, int thread) {
    int first = isOn ? blockNumber * stride : 0;
    return new ThreadClock(this, first + thread, first, first + stride);
  }

  /** An agent for an mbarrier. */
  public int newAgent(int blockNumber) {
    barriers = (barriers + 1) % BARRIER_AGENTS;
    return (isOn ? blockNumber * stride : 0) + stride - 1 - barriers;
  }

  /** The end of an mbarrier's next phase. */
  public Completion.Epoch newPhase(int agent) {
    return new Completion.Epoch(agent, ++phases);
  }

  public VectorClock clockOf(Completion.Epoch epoch) {
    if (!isOn) {
      return VectorClock.EMPTY;
    }
    int[] times = new int[VectorClock.WIDTH];
    times[epoch.agent() % VectorClock.WIDTH] = epoch.time();
    return VectorClock.of(epoch.agent(), times, agents);
  }

  boolean isOn() {
    return isOn;
  }

  int agents() {
    return agents;
  }

  /** A number that is equal for the agents that are in one instance of a scope. */
  int domain(int agent, MemoryScope scope) {
    return switch (scope) {
      case BLOCK -> agent / stride;
      case CLUSTER -> agent / stride / clusterSize;
      case DEVICE -> 0;
    };
  }

  /** Registers a new page of history, with the action that discards the page. */
  void remember(Region region, Runnable eviction) {
    if (region.size() > LARGE_REGION) {
      evictions.add(new Eviction(region, eviction));
      if (evictions.size() > pageLimit) {
        evictions.remove().action().run();
      }
    }
  }

  /** Drops what {@link #remember} has registered for a region. */
  void forget(Region region) {
    if (region.size() > LARGE_REGION) {
      evictions.removeIf(it -> it.region() == region);
    }
  }

  Location location(int step) {
    return locations.get(step);
  }

  String describe(int agent) {
    return "thread "
        + block.position(agent % stride)
        + " of block "
        + blockIds.apply(agent / stride);
  }
}
