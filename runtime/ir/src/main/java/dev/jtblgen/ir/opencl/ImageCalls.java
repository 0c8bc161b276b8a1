package dev.jtblgen.ir.opencl;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Value;
import java.util.List;
import java.util.function.Consumer;

/** Replaces the calls of OpenCL's image functions in a kernel by a target's instructions. */
public final class ImageCalls {
  private final IrModule module;
  private final ImageArguments arguments;
  private final ImageTarget target;
  private final Origins origins = new Origins();

  private ImageCalls(IrModule module, ImageArguments arguments, ImageTarget target) {
    this.module = module;
    this.arguments = arguments;
    this.target = target;
  }

  /** Whether {@link #lower} has anything to do in the function of these arguments. */
  public static boolean areNeededBy(ImageArguments arguments) {
    for (Instruction call : arguments.function().instructions(Opcode.CALL)) {
      if (ImageFunctions.constructsSampler(call)
          || ImageFunctions.nameOf(call.calledFunction()) != null) {
        return true;
      }
    }
    return !arguments.isEmpty();
  }

  /**
   * Rewrites a function after the inlining that {@link ImageUsers} asks for. Afterwards nothing
   * reads the value of an image or a sampler.
   *
   * @param optimizer simplifies a function, whatever level of optimization was asked for
   * @throws IrException at a call whose image or sampler is not known at compile time
   */
  public static void lower(
      IrModule module,
      ImageArguments arguments,
      ImageTarget target,
      Consumer<IrFunction> optimizer) {
    IrFunction function = arguments.function();
    // At -O0 the images are still in variables, through which they cannot be traced.
    optimizer.accept(function);
    ImageCalls pass = new ImageCalls(module, arguments, target);
    function.instructions(Opcode.CALL).forEach(pass::lowerCall);
    optimizer.accept(function);
    pass.refuseOtherUses();
  }

  private void lowerCall(Instruction call) {
    String name = ImageFunctions.nameOf(call.calledFunction());
    if (name == null || call.arguments().isEmpty()) {
      return;
    }
    List<Origins.Case> cases = origins.separate(call, call.arguments().get(0));
    if (cases.isEmpty() || cases.stream().anyMatch(it -> arguments.image(it.origin()) == null)) {
      throw new IrException(
          call.position(), "this image cannot be traced to an argument of the kernel");
    }
    for (Origins.Case each : cases) {
      Image image = requireNonNull(arguments.image(each.origin()));
      switch (name) {
        case "read_imagef", "read_imagei", "read_imageui", "read_imageh" ->
            read(each.call(), image);
        case "write_imagef", "write_imagei", "write_imageui", "write_imageh" ->
            new ImageCall(module, each.call(), image, target).write();
        default -> new ImageCall(module, each.call(), image, target).query(name);
      }
    }
  }

  private void read(Instruction call, Image image) {
    if (call.arguments().size() < 3) {
      new ImageCall(module, call, image, target)
          .read(new Sampler.Fixed(Sampler.Addressing.NONE, false, false));
      return;
    }
    List<Origins.Case> cases = origins.separate(call, call.arguments().get(1));
    if (cases.isEmpty()) {
      throw unknownSampler(call);
    }
    for (Origins.Case each : cases) {
      new ImageCall(module, each.call(), image, target).read(samplerOf(each));
    }
  }

  private Sampler samplerOf(Origins.Case read) {
    if (read.origin() instanceof Parameter argument && arguments.samplers().contains(argument)) {
      return new Sampler.Passed(argument);
    }
    if (!(read.origin() instanceof Constant.Int bits)) {
      throw unknownSampler(read.call());
    }
    Sampler fixed = Sampler.Fixed.of(bits.signedLong());
    if (fixed == null) {
      throw new IrException(
          read.call().position(), bits.signedLong() + " is not the value of a sampler");
    }
    return fixed;
  }

  private static IrException unknownSampler(Instruction call) {
    return new IrException(
        call.position(),
        "this sampler cannot be traced to an argument of the kernel or to a constant");
  }

  private void refuseOtherUses() {
    List<Instruction> instructions = arguments.function().instructions();
    for (Instruction instruction : instructions) {
      for (Value operand : instruction.operands()) {
        if (operand instanceof Parameter argument
            ? arguments.has(argument)
            : operand instanceof Instruction source && ImageFunctions.constructsSampler(source)) {
          throw new IrException(
              instruction.position(),
              "an image or a sampler can only be passed to a function that can be inlined");
        }
      }
    }
    instructions.stream().filter(ImageFunctions::constructsSampler).forEach(Instruction::erase);
  }
}
