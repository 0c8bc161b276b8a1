package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Checks one call of an image function, and reduces it to what an {@link ImageTarget} does. */
final class ImageCall {
  private static final int LANES = 4;
  private static final Type INTEGERS = new Type.Vector(LANES, Type.I32);
  private static final Type FLOATS = new Type.Vector(LANES, Type.FLOAT);
  private static final Type HALVES = new Type.Vector(LANES, Type.HALF);
  private static final List<ImageTarget.Property> SIZES =
      List.of(ImageTarget.Property.WIDTH, ImageTarget.Property.HEIGHT, ImageTarget.Property.DEPTH);

  private final IrModule module;
  private final Instruction call;
  private final Image image;
  private final ImageShape shape;
  private final ImageTarget target;
  private final IrBuilder builder;

  ImageCall(IrModule module, Instruction call, Image image, ImageTarget target) {
    this.module = module;
    this.call = call;
    this.image = image;
    this.shape = image.shape();
    this.target = target;
    this.builder = IrBuilder.before(call);
  }

  void query(String name) {
    Value result =
        switch (name) {
          case "get_image_width" -> ask(ImageTarget.Property.WIDTH);
          case "get_image_height" -> ask(ImageTarget.Property.HEIGHT);
          case "get_image_depth" -> ask(ImageTarget.Property.DEPTH);
          case "get_image_array_size" -> ask(ImageTarget.Property.ARRAY_SIZE);
          case "get_image_channel_data_type" -> ask(ImageTarget.Property.CHANNEL_DATA_TYPE);
          case "get_image_channel_order" -> ask(ImageTarget.Property.CHANNEL_ORDER);
          case "get_image_dim" -> sizes();
          default -> throw new IrException(call.position(), "'" + name + "' is not supported");
        };
    if (call.type() instanceof Type.Int && result.type() instanceof Type.Int) {
      result = builder.resize(result, call.type(), false);
    }
    require(result.type().equals(call.type()));
    call.replaceWith(result);
  }

  void write() {
    List<Value> arguments = call.arguments();
    require(
        image.isWritten()
            && call.type() == Type.VOID
            && arguments.size() == 3
            && arguments.get(1).type().equals(shape.positionOf(Type.I32))
            && isTexel(arguments.get(2).type()));
    Value texel = arguments.get(2);
    target.write(
        call,
        image,
        point(arguments.get(1)),
        texel.type().equals(HALVES) ? builder.cast(Opcode.FPEXT, texel, FLOATS) : texel);
    call.erase();
  }

  void read(Sampler sampler) {
    List<Value> arguments = call.arguments();
    Value position = arguments.get(arguments.size() - 1);
    require(
        !image.isWritten()
            && (arguments.size() == 2 || arguments.size() == 3)
            && isTexel(call.type())
            && (position.type().equals(shape.positionOf(Type.I32))
                || position.type().equals(shape.positionOf(Type.FLOAT))));
    boolean isHalf = call.type().equals(HALVES);
    Value texel = target.read(call, image, sampler, point(position), isHalf ? FLOATS : call.type());
    call.replaceWith(isHalf ? builder.cast(Opcode.FPTRUNC, texel, HALVES) : texel);
  }

  private Value sizes() {
    Value sizes = Constant.zero(new Type.Vector(shape.axes() > 2 ? LANES : 2, Type.I32));
    for (int axis = 0; axis < shape.axes(); axis++) {
      sizes = builder.insertElement(sizes, ask(SIZES.get(axis)), word(axis));
    }
    return sizes;
  }

  private ImageTarget.Point point(Value position) {
    if (!(position.type() instanceof Type.Vector)) {
      return new ImageTarget.Point(List.of(position), null);
    }
    List<Value> coordinates = new ArrayList<>();
    for (int axis = 0; axis < shape.axes(); axis++) {
      coordinates.add(builder.extractElement(position, word(axis)));
    }
    return new ImageTarget.Point(
        coordinates,
        shape.isArray() ? layer(builder.extractElement(position, word(shape.axes()))) : null);
  }

  /** OpenCL takes the nearest layer that exists, whatever the sampler says. */
  private Value layer(Value coordinate) {
    Value last = builder.binary(Opcode.SUB, ask(ImageTarget.Property.ARRAY_SIZE), word(1));
    if (coordinate.type() instanceof Type.Int) {
      return apply("smin.i32", apply("smax.i32", coordinate, word(0)), last);
    }
    Value nearest = apply("maxnum.f32", apply("rint.f32", coordinate), Constant.Floating.of(0f));
    Value clamped = apply("minnum.f32", nearest, builder.cast(Opcode.SITOFP, last, Type.FLOAT));
    return builder.cast(Opcode.FPTOSI, clamped, Type.I32);
  }

  private Value ask(ImageTarget.Property property) {
    return target.query(call, image, property);
  }

  private Value apply(String name, Value... operands) {
    return builder.call(module, "llvm." + name, operands[0].type(), List.of(operands));
  }

  private void require(boolean fits) {
    if (!fits) {
      throw new IrException(
          call.position(),
          "this call does not suit a "
              + (image.isWritten() ? "write_only " : "read_only ")
              + shape.typeName);
    }
  }

  private static boolean isTexel(Type type) {
    return type.equals(INTEGERS) || type.equals(FLOATS) || type.equals(HALVES);
  }

  private static Value word(long value) {
    return Constant.Int.of(Type.I32, value);
  }
}
