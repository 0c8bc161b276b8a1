package dev.jtblgen.sim.internal.machine;

/**
 * How a buffer holds an image.
 *
 * @param size the width, height and depth. Layers and faces count as the size after the last axis
 * @param shape as a launch file spells it, or empty if the launch leaves it to the instructions
 */
public record ImageLayout(Extent size, TexelFormat format, String shape) {
  public static final int FACES = 6;

  /** Whether the sizes suit a shape. */
  public boolean canBe(String wanted) {
    return switch (wanted) {
      case "1d" -> size.y() == 1 && size.z() == 1;
      case "1d_array", "2d" -> size.z() == 1;
      case "cube" -> size.x() == size.y() && size.z() == FACES;
      case "cube_array" -> size.x() == size.y() && size.z() % FACES == 0;
      default -> true;
    };
  }
}
