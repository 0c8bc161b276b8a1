package dev.jtblgen.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.sim.internal.machine.Fault;
import dev.jtblgen.sim.internal.machine.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * One run of a kernel, with its inputs and expected outputs.
 *
 * @param grid the number of blocks
 * @param block the number of threads in a block, at most 1024
 * @param sharedBytes the size of PTX's dynamic shared memory
 */
public record Launch(
    String kernel, Dimensions grid, Dimensions block, int sharedBytes, List<Argument> arguments) {
  private static final int MAX_BLOCK = 1024;
  private static final int MAX_SHARED_BYTES = 1 << 20;

  /** Checks the sizes. */
  public Launch {
    checkBlock(block);
    checkSharedBytes(sharedBytes);
    arguments = List.copyOf(arguments);
  }

  /** A launch in one dimension. */
  public static Launch of(String kernel, int blocks, int threads, Argument... arguments) {
    return new Launch(kernel, Dimensions.of(blocks), Dimensions.of(threads), 0, List.of(arguments));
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

  /** This launch with another amount of dynamic shared memory. */
  public Launch withSharedBytes(int bytes) {
    return new Launch(kernel, grid, block, bytes, arguments);
  }

  static void checkBlock(Dimensions block) {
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
