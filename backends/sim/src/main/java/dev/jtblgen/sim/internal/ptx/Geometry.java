package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Image;
import dev.jtblgen.sim.internal.machine.ImageLayout;
import dev.jtblgen.sim.internal.machine.Trap;
import java.util.Arrays;
import java.util.List;

/**
 * How an instruction addresses an image. The index of a layer comes before the coordinates.
 *
 * @param shape as a launch file spells it
 */
record Geometry(String shape, int coordinates, boolean isArray) {
  /** Takes the modifier, which must be one of these. */
  static Geometry of(Instruction in, String... allowed) {
    String name = in.choice(allowed);
    boolean isArray = name.startsWith(".a");
    String base = name.substring(isArray ? 2 : 1);
    return new Geometry(
        isArray ? base + "_array" : base, base.equals("cube") ? 3 : base.charAt(0) - '0', isArray);
  }

  boolean isCube() {
    return shape.startsWith("cube");
  }

  /** Takes the items of {@code [image, ..., position]}. */
  static List<Operand> address(Instruction in, int most) {
    Operand operand = in.operand();
    if (operand instanceof Operand.Group group
        && group.bracket() == '['
        && group.items().size() >= 2
        && group.items().size() <= most) {
      return group.items();
    }
    throw operand.token().error("expected an image and a position in brackets");
  }

  /** The slots of the coordinates, and then that of the layer. Further elements are ignored. */
  int[] slots(Instruction in, Operand position, Type type) {
    List<Operand> elements = in.slots().elements(position);
    int first = isArray ? 1 : 0;
    if (elements.size() < first + coordinates) {
      throw position.token().error("expected " + (first + coordinates) + " coordinates");
    }
    int[] slots = new int[coordinates + first];
    Arrays.setAll(
        slots,
        at ->
            at < coordinates
                ? in.slots().source(elements.get(first + at), type)
                : in.slots().source(elements.get(0), Type.U32));
    return slots;
  }

  /** The image of a texture or a surface, which must have this shape. */
  Image imageOf(OpaqueObject opaque) {
    Image image = opaque.image();
    ImageLayout layout = image.layout();
    if (layout.shape().isEmpty() ? !layout.canBe(shape) : !layout.shape().equals(shape)) {
      throw new Trap(
          "%s is not a %s image: its %s"
              .formatted(
                  image.name(),
                  shape,
                  layout.shape().isEmpty()
                      ? "size is " + layout.size()
                      : "shape is " + layout.shape()));
    }
    return image;
  }
}
