package dev.jtblgen.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.sim.internal.machine.Fault;
import dev.jtblgen.sim.internal.machine.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a kernel, with its inputs and expected outputs. Immutable. */
public final class Launch {
  private static final int MAX_BLOCK = 1024;
  private static final int MAX_SHARED_BYTES = 1 << 20;

  private final String kernel;
  private final Dimensions grid;
  private final Dimensions block;
  private final int sharedBytes;
  private final WorkOffset offset;
  private final int statedDimensions;
  private final boolean cooperative;
  private final @Nullable Dimensions cluster;
  private final List<Argument> arguments;

  private Launch(
      String kernel,
      Dimensions grid,
      Dimensions block,
      int sharedBytes,
      WorkOffset offset,
      int statedDimensions,
      @Nullable Dimensions cluster,
      boolean cooperative,
      List<Argument> arguments) {
    checkBlock(block);
    checkSharedBytes(sharedBytes);
    this.kernel = kernel;
    this.grid = grid;
    this.block = block;
    this.sharedBytes = sharedBytes;
    this.offset = offset;
    this.cluster = cluster;
    this.arguments = List.copyOf(arguments);
    this.statedDimensions = statedDimensions;
    this.cooperative = cooperative;
    if (statedDimensions != 0 && statedDimensions < usedDimensions()) {
      throw new IllegalArgumentException(
          "the grid, the block and the offset need " + usedDimensions() + " dimensions");
    }
  }

  /** The kernel's name. */
  public String kernel() {
    return kernel;
  }

  /** The number of blocks. */
  public Dimensions grid() {
    return grid;
  }

  /** The number of threads in a block, at most 1024. */
  public Dimensions block() {
    return block;
  }

  /** The size of PTX's dynamic shared memory. */
  public int sharedBytes() {
    return sharedBytes;
  }

  /** OpenCL's global work offset. */
  public WorkOffset offset() {
    return offset;
  }

  /**
   * OpenCL's number of dimensions. Unless {@link #withDimensions} has set it, it counts up to the
   * last axis that has several threads or an offset.
   */
  public int dimensions() {
    return statedDimensions == 0 ? usedDimensions() : statedDimensions;
  }

  private int usedDimensions() {
    if (grid.z() > 1 || block.z() > 1 || offset.z() > 0) {
      return 3;
    }
    return grid.y() > 1 || block.y() > 1 || offset.y() > 0 ? 2 : 1;
  }

  /** The number of blocks in a PTX cluster, if the launch gives it. */
  public Optional<Dimensions> cluster() {
    return Optional.ofNullable(cluster);
  }

  /** Whether all blocks run at once. */
  public boolean isCooperative() {
    return cooperative;
  }

  /** The arguments, in order. */
  public List<Argument> arguments() {
    return arguments;
  }

  /**
   * A launch with no dynamic shared memory.
   *
   * @throws IllegalArgumentException if a block has more than 1024 threads
   */
  public static Launch of(
      String kernel, Dimensions grid, Dimensions block, List<? extends Argument> arguments) {
    return new Launch(
        kernel, grid, block, 0, WorkOffset.ZERO, 0, null, false, List.copyOf(arguments));
  }

  /** The same in one dimension. */
  public static Launch of(String kernel, int blocks, int threads, Argument... arguments) {
    return of(kernel, Dimensions.of(blocks), Dimensions.of(threads), List.of(arguments));
  }

  /**
   * Reads the text of a launch file; errors carry the given name.
   *
   * @throws SimulationException if the text is not a valid launch
   */
  public static Launch parse(String name, String json) {
    try {
      return LaunchReader.read(new Source(name, json));
    } catch (Fault fault) {
      throw new SimulationException(fault);
    }
  }

  /**
   * Reads a launch file.
   *
   * @throws SimulationException if the file is not a valid launch
   */
  public static Launch read(Path file) throws IOException {
    return parse(file.toString(), new String(Files.readAllBytes(file), UTF_8));
  }

  /** This launch with another amount of dynamic shared memory, at most 1 MiB. */
  public Launch withSharedBytes(int bytes) {
    return new Launch(
        kernel, grid, block, bytes, offset, statedDimensions, cluster, cooperative, arguments);
  }

  /** This launch with another global work offset. */
  public Launch withOffset(WorkOffset first) {
    return new Launch(
        kernel, grid, block, sharedBytes, first, statedDimensions, cluster, cooperative, arguments);
  }

  /**
   * This launch with the number of dimensions that {@code get_work_dim} returns.
   *
   * @throws IllegalArgumentException unless it is from 1 to 3, and covers the launch's axes
   */
  public Launch withDimensions(int count) {
    if (count < 1 || count > 3) {
      throw new IllegalArgumentException("a launch has 1 to 3 dimensions, not " + count);
    }
    return new Launch(
        kernel, grid, block, sharedBytes, offset, count, cluster, cooperative, arguments);
  }

  /** This launch with its blocks grouped into PTX clusters of this shape. */
  public Launch withCluster(Dimensions blocks) {
    return new Launch(
        kernel, grid, block, sharedBytes, offset, statedDimensions, blocks, cooperative, arguments);
  }

  /** This launch with all of its PTX blocks running at once, as {@code grid.sync()} needs. */
  public Launch asCooperative() {
    return new Launch(
        kernel, grid, block, sharedBytes, offset, statedDimensions, cluster, true, arguments);
  }

  private static void checkBlock(Dimensions block) {
    if (block.count() > MAX_BLOCK) {
      throw new IllegalArgumentException(
          "a block has at most " + MAX_BLOCK + " threads, not " + block.count());
    }
  }

  static void checkSharedBytes(int bytes) {
    if (bytes < 0 || bytes > MAX_SHARED_BYTES) {
      throw new IllegalArgumentException(
          "shared memory has 0 to " + MAX_SHARED_BYTES + " bytes, not " + bytes);
    }
  }
}
