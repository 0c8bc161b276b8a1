package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Type;

/** The kinds of image that OpenCL C 1.2 has. */
public enum ImageShape {
  LINE("image1d_t", 1, 0, false),
  LINES("image1d_array_t", 1, 0, true),
  BUFFER("image1d_buffer_t", 1, 5, false),
  PLANE("image2d_t", 2, 1, false),
  PLANES("image2d_array_t", 2, 1, true),
  VOLUME("image3d_t", 3, 2, false);

  final String typeName;
  final int spirvDimension;
  private final int axes;
  private final boolean isArray;

  ImageShape(String typeName, int axes, int spirvDimension, boolean isArray) {
    this.typeName = typeName;
    this.axes = axes;
    this.spirvDimension = spirvDimension;
    this.isArray = isArray;
  }

  /** The number of coordinates that are filtered. An array's layer comes after them. */
  public int axes() {
    return axes;
  }

  /** Whether the image has layers. */
  public boolean isArray() {
    return isArray;
  }

  /** The type in which OpenCL passes a position. */
  Type positionOf(Type element) {
    int coordinates = axes + (isArray ? 1 : 0);
    return coordinates == 1 ? element : new Type.Vector(coordinates == 2 ? 2 : 4, element);
  }
}
