package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.CallAttributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.opencl.Image;
import dev.jtblgen.ir.opencl.ImageCalls;
import dev.jtblgen.ir.opencl.ImageTarget;
import dev.jtblgen.ir.opencl.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Turns OpenCL's image functions into the intrinsics of AMDILImageInstrInfo.td. */
public final class ImageLowering implements ImageTarget {
  private static final int LANES = 4;
  private static final Type INTEGERS = new Type.Vector(LANES, Type.I32);

  // The words of an image in cb1 start with its three sizes. An array's layers count as a size.
  private static final int DATA_TYPE = 3;
  private static final int CHANNEL_ORDER = 7;

  private final IrModule module;
  private final KernelImages images;
  private final ToLongFunction<Parameter> offsets;

  private ImageLowering(IrModule module, KernelImages images, ToLongFunction<Parameter> offsets) {
    this.module = module;
    this.images = images;
    this.offsets = offsets;
  }

  /**
   * Rewrites a kernel after inlining.
   *
   * @param offsets where each argument starts in cb1
   */
  public static void run(
      ModuleContext context, KernelImages images, ToLongFunction<Parameter> offsets) {
    if (ImageCalls.areNeededBy(images.arguments())) {
      ImageLowering target = new ImageLowering(context.module(), images, offsets);
      ImageCalls.lower(context.module(), images.arguments(), target, context::optimize);
      images.numberUnusedSamplers();
    }
  }

  @Override
  public Value query(Instruction place, Image image, Property property) {
    int index =
        switch (property) {
          case WIDTH -> 0;
          case HEIGHT -> 1;
          case DEPTH -> 2;
          case ARRAY_SIZE -> image.shape().axes();
          case CHANNEL_DATA_TYPE -> DATA_TYPE;
          case CHANNEL_ORDER -> CHANNEL_ORDER;
        };
    return wordOf(IrBuilder.before(place), image.argument(), index);
  }

  @Override
  public void write(Instruction place, Image image, Point point, Value texel) {
    IrBuilder builder = IrBuilder.before(place);
    builder.call(
        module,
        "llvm.amdil.image.store" + suffix(texel.type()),
        Type.VOID,
        List.of(word(images.idOf(image)), vector(builder, lanesOf(point)), texel));
  }

  @Override
  public Value read(Instruction place, Image image, Sampler sampler, Point point, Type texel) {
    IrBuilder builder = IrBuilder.before(place);
    List<Value> position = lanesOf(point);
    position.replaceAll(
        it -> it.type() == Type.FLOAT ? it : builder.cast(Opcode.SITOFP, it, Type.FLOAT));
    Value imageId = word(images.idOf(image));
    Value samplerId = word(images.idOf(sampler, place.position()));
    Function<String, Value> sample =
        coordinates ->
            builder.call(
                module,
                "llvm.amdil.sample." + coordinates + suffix(texel),
                texel,
                List.of(imageId, samplerId, vector(builder, position)));
    if (point.isWhole()) {
      return sample.apply("unnormalized");
    }

    // The instruction, and not the sampler, says whether coordinates are normalized, so the code
    // branches on the sampler's bits. For a constant sampler the branch folds away.
    Value bits =
        sampler instanceof Sampler.Passed passed
            ? wordOf(builder, passed.argument(), 0)
            : word(SamplerBits.of((Sampler.Fixed) sampler));
    Value isNormalized = hasField(builder, bits, SamplerBits.NORMALIZED, SamplerBits.NORMALIZED);
    Value isNearest = hasField(builder, bits, SamplerBits.FILTER_MASK, SamplerBits.NEAREST);
    BasicBlock start = place.block();
    BasicBlock join = start.splitAt(place, "");
    BasicBlock inTexels = start.addBlockAfter("");
    BasicBlock normalized = start.addBlockAfter("");
    Instruction result = IrBuilder.before(place).phi(texel);
    builder.moveToEnd(start);
    builder.branch(isNormalized, normalized, inTexels);

    builder.moveToEnd(normalized);
    result.addIncoming(sample.apply("normalized"), normalized);
    builder.branch(join);

    // For nearest filtering, AMD's compiler rounds the coordinates down itself, and so does this
    // code.
    builder.moveToEnd(inTexels);
    for (int axis = 0; axis < image.shape().axes(); axis++) {
      Value exact = position.get(axis);
      Value floor = builder.call(module, "llvm.floor.f32", Type.FLOAT, List.of(exact));
      position.set(axis, builder.select(isNearest, floor, exact));
    }
    result.addIncoming(sample.apply("unnormalized"), inTexels);
    builder.branch(join);
    return result;
  }

  private static Value hasField(IrBuilder builder, Value bits, int mask, int value) {
    return builder.compare(Predicate.EQ, builder.binary(Opcode.AND, bits, word(mask)), word(value));
  }

  private Value wordOf(IrBuilder builder, Parameter argument, int index) {
    long entry = offsets.applyAsLong(argument) / (LANES * Integer.BYTES) + index / LANES;
    IrFunction reader =
        module.declare("llvm.amdil.argument.entry", Type.Function.of(INTEGERS, Type.I32));
    // Marking the intrinsic as pure lets the optimizer remove unused reads.
    Attributes.Attribute isPure = new Attributes.Attribute("memory", "none", null, false);
    reader.setAttributes(
        CallAttributes.NONE.withFunction(Attributes.of("nounwind", "willreturn").with(isPure)));
    return builder.extractElement(builder.call(reader, word(entry)), word(index % LANES));
  }

  private static List<Value> lanesOf(Point point) {
    List<Value> lanes = new ArrayList<>(point.coordinates());
    if (point.layer() != null) {
      lanes.add(point.layer());
    }
    return lanes;
  }

  /** The lanes that are not given are zero. */
  private static Value vector(IrBuilder builder, List<Value> lanes) {
    Value vector = Constant.zero(new Type.Vector(LANES, lanes.get(0).type()));
    for (int lane = 0; lane < lanes.size(); lane++) {
      vector = builder.insertElement(vector, lanes.get(lane), word(lane));
    }
    return vector;
  }

  private static String suffix(Type texel) {
    return texel.equals(INTEGERS) ? ".int" : ".float";
  }

  private static Value word(long value) {
    return Constant.Int.of(Type.I32, value);
  }
}
