package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.ir.Type;

/** The kinds of image, with the names that OpenCL, SPIR-V and IL have for each. */
enum Shape {
  LINE("image1d", "1D", "1d", 1, 0, false),
  LINES("image1d_array", "1DA", "1darray", 1, 0, true),
  BUFFER("image1d_buffer", "1DB", "buffer", 1, 5, false),
  PLANE("image2d", "2D", "2d", 2, 1, false),
  PLANES("image2d_array", "2DA", "2darray", 2, 1, true),
  VOLUME("image3d", "3D", "3d", 3, 2, false);

  final String inOpenCl;
  final String inMetadata;
  final String inDeclaration;

  /** The coordinates that are filtered. An array's layer comes after them. */
  final int axes;

  final int spirvDimension;
  final boolean isArray;

  Shape(
      String inOpenCl,
      String inMetadata,
      String inDeclaration,
      int axes,
      int spirvDimension,
      boolean isArray) {
    this.inOpenCl = inOpenCl;
    this.inMetadata = inMetadata;
    this.inDeclaration = inDeclaration;
    this.axes = axes;
    this.spirvDimension = spirvDimension;
    this.isArray = isArray;
  }

  int coordinates() {
    return axes + (isArray ? 1 : 0);
  }

  /** The type in which OpenCL passes a position. */
  Type positionOf(Type element) {
    return coordinates() == 1 ? element : new Type.Vector(coordinates() == 2 ? 2 : 4, element);
  }
}
