package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A target's instructions for images. Each method inserts IR before {@code place}, and may split
 * the block there. A texel is a vector of four floats or four {@code i32}.
 */
public interface ImageTarget {
  /** What a kernel can ask about an image. */
  enum Property {
    WIDTH,
    HEIGHT,
    DEPTH,
    ARRAY_SIZE,
    CHANNEL_DATA_TYPE,
    CHANNEL_ORDER
  }

  /**
   * A position in an image.
   *
   * @param coordinates one for each axis: all floats, or all {@code i32}
   * @param layer for an array, an {@code i32} that is within the array
   */
  record Point(List<Value> coordinates, @Nullable Value layer) {
    /** Whether the coordinates are integers. The sampler then neither scales nor blends. */
    public boolean isWhole() {
      return coordinates.get(0).type() instanceof Type.Int;
    }
  }

  /** Returns an {@code i32}. The channels' type and order have OpenCL's codes. */
  Value query(Instruction place, Image image, Property property);

  /** Returns a value of the type {@code texel}. */
  Value read(Instruction place, Image image, Sampler sampler, Point point, Type texel);

  /** Stores a texel at whole coordinates, converted to the image's format. */
  void write(Instruction place, Image image, Point point, Value texel);
}
