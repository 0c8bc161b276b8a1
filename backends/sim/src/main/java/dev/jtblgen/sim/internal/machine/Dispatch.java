package dev.jtblgen.sim.internal.machine;

import java.util.List;
import java.util.Optional;

/**
 * A launch as the interpreters see it.
 *
 * @param dimensions OpenCL's number of dimensions
 * @param offset OpenCL's global work offset on each of the three axes
 * @param cluster the blocks in a PTX cluster, if the launch says
 * @param isCooperative whether all blocks run at once
 * @param stepLimit for each block
 */
public record Dispatch(
    String kernel,
    Extent grid,
    Extent block,
    int dimensions,
    List<Long> offset,
    Optional<Extent> cluster,
    boolean isCooperative,
    int sharedBytes,
    List<Binding> arguments,
    long stepLimit,
    boolean detectsRaces) {

  /** Refuses a launch with the wrong number of arguments. */
  public void requireArguments(int count, Location kernelPlace) {
    int given = 0;
    for (Binding argument : arguments) {
      given += argument.variable().isEmpty() ? 1 : 0;
    }
    if (given != count) {
      throw kernelPlace.error(
          "'%s' takes %d arguments, but the launch gives %d".formatted(kernel, count, given));
    }
  }

  /** The error for a program that has only the given kernels. */
  public Fault missingKernel(Source program, List<String> present) {
    String others = present.isEmpty() ? "none" : String.join(", ", present);
    return program
        .at(program.start())
        .error("the launch names the kernel '" + kernel + "', but the program has " + others);
  }
}
