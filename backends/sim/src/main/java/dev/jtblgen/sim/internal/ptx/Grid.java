package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Dispatch;
import dev.jtblgen.sim.internal.machine.Extent;
import java.util.Optional;

/**
 * The blocks of a launch, after they have been checked against the kernel's directives.
 *
 * @param cluster the blocks in a cluster
 * @param hasExplicitCluster whether the launch or the kernel gives the cluster's shape
 */
record Grid(Extent blocks, Extent cluster, boolean hasExplicitCluster) {
  private static final int MAX_RESIDENT_THREADS = 1 << 18;

  static Grid of(PtxFunction kernel, Dispatch dispatch) {
    Optional<Extent> cluster =
        dispatch
            .cluster()
            .or(() -> kernel.bound(".reqnctapercluster").map(PtxFunction.Bound::size));
    kernel.bounds().forEach(bound -> check(bound, dispatch.block(), cluster));
    Extent shape = cluster.orElse(new Extent(1, 1, 1));
    Optional<PtxFunction.Bound> countsClusters = kernel.bound(".blocksareclusters");
    Extent blocks =
        countsClusters.isPresent()
            ? blocksOfClusters(kernel, countsClusters.get().directive(), dispatch.grid(), shape)
            : dispatch.grid();
    for (int axis = 0; axis < 3; axis++) {
      if (shape.get(axis) == 0 || blocks.get(axis) % shape.get(axis) != 0) {
        throw kernel
            .bound(".reqnctapercluster")
            .map(PtxFunction.Bound::directive)
            .orElse(kernel.name())
            .error("the launch's grid " + blocks + " is not made of whole clusters of " + shape);
      }
    }
    if (shape.count() > Cluster.MAX_BLOCKS) {
      throw kernel
          .name()
          .error("a cluster has at most " + Cluster.MAX_BLOCKS + " blocks, not " + shape.count());
    }
    if (dispatch.isCooperative()
        && blocks.count() * dispatch.block().count() > MAX_RESIDENT_THREADS) {
      throw kernel
          .name()
          .error("a cooperative launch has at most " + MAX_RESIDENT_THREADS + " threads");
    }
    return new Grid(blocks, shape, cluster.isPresent());
  }

  /** The position of the block that runs as the nth. Blocks are numbered cluster by cluster. */
  Extent position(int number) {
    Extent outer = clusterOf(blocks).position(number / cluster.count());
    Extent inner = cluster.position(number % cluster.count());
    return outer.times(cluster).plus(inner);
  }

  /**
   * The position of the cluster that holds a block; for the grid itself, the number of clusters.
   */
  Extent clusterOf(Extent block) {
    return new Extent(block.x() / cluster.x(), block.y() / cluster.y(), block.z() / cluster.z());
  }

  /** The position of a block within its cluster. */
  Extent inCluster(Extent block) {
    return new Extent(block.x() % cluster.x(), block.y() % cluster.y(), block.z() % cluster.z());
  }

  private static void check(PtxFunction.Bound bound, Extent block, Optional<Extent> cluster) {
    Token directive = bound.directive();
    if (directive.is(".explicitcluster") && cluster.isEmpty()) {
      throw directive.error("the launch must give a \"cluster\"");
    }
    boolean ofBlock = directive.is(".reqntid") || directive.is(".maxntid");
    Extent actual = ofBlock ? block : cluster.orElse(new Extent(1, 1, 1));
    boolean holds =
        switch (directive.text()) {
          case ".reqntid", ".reqnctapercluster" -> actual.equals(bound.size());
          case ".maxntid", ".maxclusterrank" -> actual.count() <= bound.size().count();
          default -> true;
        };
    if (!holds) {
      throw directive.error(
          "the launch's " + (ofBlock ? "block " : "cluster ") + actual + " breaks this bound");
    }
  }

  private static Extent blocksOfClusters(
      PtxFunction kernel, Token directive, Extent clusters, Extent shape) {
    if (kernel.bound(".reqntid").isEmpty() || kernel.bound(".reqnctapercluster").isEmpty()) {
      throw directive.error("this directive needs .reqntid and .reqnctapercluster");
    }
    if ((double) clusters.count() * (double) shape.count() > Integer.MAX_VALUE) {
      throw directive.error("the launch's clusters must hold fewer than 2^31 blocks");
    }
    return clusters.times(shape);
  }
}
