package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Replaces one call of an image function by the intrinsics of AMDILImageInstrInfo.td. */
final class ImageCall {
  private static final int LANES = 4;
  private static final Type INTEGERS = new Type.Vector(LANES, Type.I32);
  private static final Type FLOATS = new Type.Vector(LANES, Type.FLOAT);

  // The words of an image in cb1 start with its three sizes. An array's layers count as a size.
  private static final int DATA_TYPE = 3;
  private static final int CHANNEL_ORDER = 7;

  private final IrModule module;
  private final Instruction call;
  private final Image image;
  private final Shape shape;
  private final ToLongFunction<Argument> offsets;
  private final IrBuilder builder;

  ImageCall(IrModule module, Instruction call, Image image, ToLongFunction<Argument> offsets) {
    this.module = module;
    this.call = call;
    this.image = image;
    this.shape = image.shape();
    this.offsets = offsets;
    this.builder = IrBuilder.before(call);
  }

  void query(String name) {
    List<Value> sizes = IntStream.range(0, shape.axes).mapToObj(this::fact).toList();
    Value result =
        switch (name) {
          case "get_image_width" -> fact(0);
          case "get_image_height" -> fact(1);
          case "get_image_depth" -> fact(2);
          case "get_image_array_size" -> fact(shape.axes);
          case "get_image_channel_data_type" -> fact(DATA_TYPE);
          case "get_image_channel_order" -> fact(CHANNEL_ORDER);
          case "get_image_dim" -> vector(sizes, shape.axes > 2 ? LANES : 2);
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
    List<Value> position = coordinates(arguments.get(1));
    if (shape.isArray) {
      Value layer =
          apply("smin.i32", apply("smax.i32", position.get(shape.axes), word(0)), lastLayer());
      position.set(shape.axes, layer);
    }
    Value texel = arguments.get(2);
    intrinsic(
        "amdil.image.store" + suffix(texel.type()),
        Type.VOID,
        word(image.id()),
        vector(position, LANES),
        texel);
    call.erase();
  }

  void read(Sampler sampler) {
    List<Value> arguments = call.arguments();
    Value given = arguments.get(arguments.size() - 1);
    boolean isWhole = given.type().equals(shape.positionOf(Type.I32));
    require(
        !image.isWritten()
            && arguments.size() <= 3
            && isTexel(call.type())
            && (isWhole || given.type().equals(shape.positionOf(Type.FLOAT))));
    List<Value> position = coordinates(given);
    if (isWhole) {
      position.replaceAll(each -> builder.cast(Opcode.SITOFP, each, Type.FLOAT));
    }
    if (shape.isArray) {
      position.set(shape.axes, nearestLayer(position.get(shape.axes)));
    }
    // OpenCL allows whole coordinates only with a sampler that neither scales nor blends.
    call.replaceWith(
        isWhole ? sample("unnormalized", sampler, position) : sampleEitherWay(sampler, position));
  }

  private Value lastLayer() {
    return builder.binary(Opcode.SUB, fact(shape.axes), word(1));
  }

  private Value nearestLayer(Value coordinate) {
    Value last = builder.cast(Opcode.SITOFP, lastLayer(), Type.FLOAT);
    return apply(
        "minnum.f32",
        apply("maxnum.f32", apply("rint.f32", coordinate), Constant.Floating.of(0f)),
        last);
  }

  /** Normalizing is part of the instruction. For a fixed sampler the choices here fold away. */
  private Value sampleEitherWay(Sampler sampler, List<Value> position) {
    Value bits =
        sampler.source() instanceof Argument argument ? wordOf(argument, 0) : sampler.source();
    Value isNormalized = hasField(bits, Sampler.NORMALIZED, Sampler.NORMALIZED);
    Value isNearest = hasField(bits, Sampler.FILTER_MASK, Sampler.NEAREST);
    BasicBlock start = call.block();
    BasicBlock join = start.splitAt(call, "");
    BasicBlock inTexels = start.addBlockAfter("");
    BasicBlock normalized = start.addBlockAfter("");
    Instruction texel = IrBuilder.before(call).phi(call.type());
    builder.moveToEnd(start);
    builder.branch(isNormalized, normalized, inTexels);

    builder.moveToEnd(normalized);
    texel.addIncoming(sample("normalized", sampler, position), normalized);
    builder.branch(join);

    // AMD's compiler does not leave it to the hardware to find the texel.
    builder.moveToEnd(inTexels);
    for (int axis = 0; axis < shape.axes; axis++) {
      Value exact = position.get(axis);
      position.set(axis, builder.select(isNearest, apply("floor.f32", exact), exact));
    }
    texel.addIncoming(sample("unnormalized", sampler, position), inTexels);
    builder.branch(join);
    return texel;
  }

  private Value hasField(Value bits, int mask, int value) {
    return builder.compare(Predicate.EQ, builder.binary(Opcode.AND, bits, word(mask)), word(value));
  }

  private Value sample(String coordinates, Sampler sampler, List<Value> position) {
    return intrinsic(
        "amdil.sample." + coordinates + suffix(call.type()),
        call.type(),
        word(image.id()),
        word(sampler.id()),
        vector(position, LANES));
  }

  private Value fact(int index) {
    return wordOf(image.argument(), index);
  }

  private Value wordOf(Argument argument, int index) {
    long entry = offsets.applyAsLong(argument) / (LANES * Integer.BYTES) + index / LANES;
    IrFunction reader =
        module.declare("llvm.amdil.argument.entry", Type.Function.of(INTEGERS, Type.I32));
    // This lets the reads that turn out not to be needed go.
    Attributes.Attribute isPure = new Attributes.Attribute("memory", "none", null, false);
    reader.setAttributes(
        CallAttributes.NONE.withFunction(Attributes.of("nounwind", "willreturn").with(isPure)));
    return builder.extractElement(builder.call(reader, word(entry)), word(index % LANES));
  }

  private List<Value> coordinates(Value position) {
    List<Value> coordinates = new ArrayList<>();
    for (int lane = 0; lane < shape.coordinates(); lane++) {
      coordinates.add(
          shape.coordinates() == 1 ? position : builder.extractElement(position, word(lane)));
    }
    return coordinates;
  }

  /** The lanes that are not given are zero. */
  private Value vector(List<Value> lanes, int length) {
    Value vector = Constant.zero(new Type.Vector(length, lanes.get(0).type()));
    for (int lane = 0; lane < lanes.size(); lane++) {
      vector = builder.insertElement(vector, lanes.get(lane), word(lane));
    }
    return vector;
  }

  private Value apply(String name, Value... operands) {
    return intrinsic(name, operands[0].type(), operands);
  }

  private Value intrinsic(String name, Type result, Value... operands) {
    return builder.call(module, "llvm." + name, result, List.of(operands));
  }

  private void require(boolean fits) {
    if (!fits) {
      throw new IrException(
          call.position(),
          "this call does not suit a "
              + (image.isWritten() ? "write_only " : "read_only ")
              + shape.inOpenCl
              + "_t");
    }
  }

  private static boolean isTexel(Type type) {
    return type.equals(INTEGERS) || type.equals(FLOATS);
  }

  private static String suffix(Type texel) {
    return texel.equals(FLOATS) ? ".float" : ".int";
  }

  private static Value word(long value) {
    return Constant.Int.of(Type.I32, value);
  }
}
