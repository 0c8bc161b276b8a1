package dev.jtblgen.sim;

/** What the sizes of an image stand for. Layers and faces count as the size after the last axis. */
public enum ImageShape {
  LINE("1d"),
  LINE_ARRAY("1d_array"),
  PLANE("2d"),
  PLANE_ARRAY("2d_array"),
  VOLUME("3d"),
  CUBE("cube"),
  CUBE_ARRAY("cube_array");

  private final String spelling;

  ImageShape(String spelling) {
    this.spelling = spelling;
  }

  /** The name in a launch file, such as {@code 2d_array}. */
  @Override
  public String toString() {
    return spelling;
  }
}
