package dev.jtblgen.ptx.internal.opencl;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.opencl.Image;
import dev.jtblgen.ir.opencl.ImageArguments;
import dev.jtblgen.ir.opencl.ImageCalls;
import dev.jtblgen.ir.opencl.ImageTarget;
import dev.jtblgen.ir.opencl.Sampler;
import dev.jtblgen.ptx.internal.nvvm.Images;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Lowers OpenCL's images. An image that is read becomes a texture, and an image that is written
 * becomes a surface. Samplers are independent of the textures, and each constant sampler becomes a
 * variable of the module.
 */
final class ImageLowering implements ImageTarget {
  private static final int LANES = 4;

  // What ptxas allows one kernel to use.
  private static final int MOST_TEXTURES = 256;
  private static final int MOST_OF_OTHER_KINDS = 32;

  private final ModuleContext context;
  private final IrModule module;
  private final Images images;
  private final Map<Sampler, GlobalVariable> fixedSamplers = new HashMap<>();

  /** The textures, surfaces and samplers that the current kernel uses. */
  private final Map<Images.Kind, Set<Definition>> used = new EnumMap<>(Images.Kind.class);

  private ImageLowering(ModuleContext context, Images images) {
    this.context = context;
    this.module = context.module();
    this.images = images;
  }

  static void run(ModuleContext context, Images images) {
    ImageLowering target = new ImageLowering(context, images);
    for (IrFunction function : context.module().functions()) {
      ImageArguments arguments = new ImageArguments(function);
      for (Image image : arguments.images()) {
        images.add(image.argument(), kindOf(image));
      }
      arguments.samplers().forEach(sampler -> images.add(sampler, Images.Kind.SAMPLER));
      if (!function.isDeclaration() && ImageCalls.areNeededBy(arguments)) {
        target.used.clear();
        ImageCalls.lower(context.module(), arguments, target, context::optimize);
      }
    }
  }

  @Override
  public Value query(Instruction place, Image image, Property property) {
    IrBuilder builder = IrBuilder.before(place);
    String name = property.name().toLowerCase(Locale.ROOT).replace('_', '.');
    return builder.call(
        module,
        "llvm.nvvm." + (image.isWritten() ? "suq." : "txq.") + name,
        Type.I32,
        List.of(handleOf(place, image)));
  }

  @Override
  public Value read(Instruction place, Image image, Sampler sampler, Point point, Type texel) {
    IrBuilder builder = IrBuilder.before(place);
    List<Value> operands = new ArrayList<>();
    operands.add(handleOf(place, image));
    operands.add(handleOf(place, symbolOf(sampler), Images.Kind.SAMPLER));
    if (point.layer() != null) {
      operands.add(point.layer());
    }
    // The ISA does not promise that a sampler's addressing applies to integer coordinates.
    boolean isFetch =
        point.isWhole()
            && sampler instanceof Sampler.Fixed fixed
            && fixed.addressing() == Sampler.Addressing.NONE;
    for (Value each : point.coordinates()) {
      operands.add(
          point.isWhole() && !isFetch ? builder.cast(Opcode.SITOFP, each, Type.FLOAT) : each);
    }
    // The image's format, and not the instruction, decides whether integers have a sign.
    Type element = texel.scalar();
    String types = (element == Type.FLOAT ? ".v4f32" : ".v4s32") + (isFetch ? ".s32" : ".f32");
    Value channels =
        builder.call(
            module,
            "llvm.nvvm.tex." + geometryOf(image) + types,
            Type.Struct.of(element, element, element, element),
            operands);
    Value vector = new Constant.Poison(texel);
    for (int lane = 0; lane < LANES; lane++) {
      vector =
          builder.insertElement(
              vector, builder.extractValue(channels, lane), Constant.Int.of(Type.I32, lane));
    }
    return vector;
  }

  @Override
  public void write(Instruction place, Image image, Point point, Value texel) {
    IrBuilder builder = IrBuilder.before(place);
    List<Value> operands = new ArrayList<>();
    operands.add(handleOf(place, image));
    if (point.layer() != null) {
      operands.add(point.layer());
    }
    operands.addAll(point.coordinates());
    for (int lane = 0; lane < LANES; lane++) {
      operands.add(
          builder.reinterpret(
              builder.extractElement(texel, Constant.Int.of(Type.I32, lane)), Type.I32));
    }
    builder.call(
        module, "llvm.nvvm.sust.p." + geometryOf(image) + ".v4i32.trap", Type.VOID, operands);
  }

  private Value handleOf(Instruction place, Image image) {
    return handleOf(place, image.argument(), kindOf(image));
  }

  private Value handleOf(Instruction place, Definition symbol, Images.Kind kind) {
    Set<Definition> symbols = used.computeIfAbsent(kind, it -> new HashSet<>());
    symbols.add(symbol);
    int most = kind == Images.Kind.TEXTURE ? MOST_TEXTURES : MOST_OF_OTHER_KINDS;
    if (symbols.size() > most) {
      String what =
          switch (kind) {
            case TEXTURE -> "read_only images";
            case SURFACE -> "write_only images";
            case SAMPLER -> "samplers";
          };
      throw new IrException(place.position(), "a kernel can use at most " + most + " " + what);
    }
    return images.handleOf(IrBuilder.before(place), symbol);
  }

  private static Images.Kind kindOf(Image image) {
    return image.isWritten() ? Images.Kind.SURFACE : Images.Kind.TEXTURE;
  }

  private Definition symbolOf(Sampler sampler) {
    return sampler instanceof Sampler.Passed passed
        ? passed.argument()
        : fixedSamplers.computeIfAbsent(sampler, it -> declare((Sampler.Fixed) it));
  }

  private GlobalVariable declare(Sampler.Fixed sampler) {
    String addressing =
        switch (sampler.addressing()) {
          case NONE, CLAMP_TO_EDGE -> "clamp_to_edge";
          case CLAMP -> "clamp_to_border";
          case REPEAT -> "wrap";
          case MIRRORED_REPEAT -> "mirror";
        };
    GlobalVariable variable =
        Variables.add(
            context,
            "__sampler",
            Images.samplerInitializer(addressing, sampler.isNormalized(), sampler.isLinear()));
    images.add(variable, Images.Kind.SAMPLER);
    return variable;
  }

  private static String geometryOf(Image image) {
    return image.shape().axes() + (image.shape().isArray() ? "d.array" : "d");
  }
}
