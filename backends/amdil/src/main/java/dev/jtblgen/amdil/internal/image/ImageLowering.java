package dev.jtblgen.amdil.internal.image;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Argument;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The passes that turn OpenCL's image functions into intrinsics with fixed ids. */
public final class ImageLowering {
  private static final String SAMPLER_CONSTRUCTOR = "__translate_sampler_initializer";
  private static final Pattern BUILTIN =
      Pattern.compile("_Z\\d+((?:read|write|get)_image[a-z_]*)\\d+ocl_image.*");

  private final IrModule module;
  private final KernelImages images;
  private final ToLongFunction<Argument> offsets;

  private ImageLowering(IrModule module, KernelImages images, ToLongFunction<Argument> offsets) {
    this.module = module;
    this.images = images;
    this.offsets = offsets;
  }

  /** Ids are part of the instructions, so what handles an image must end up in its kernel. */
  public static void forceInlining(IrModule module) {
    Deque<IrFunction> pending = new ArrayDeque<>();
    for (IrFunction function : module.functions()) {
      if (builtinName(function) != null
          || function.name().equals(SAMPLER_CONSTRUCTOR)
          || function.signature().result() instanceof Type.Target
          || function.signature().parameters().stream().anyMatch(Type.Target.class::isInstance)) {
        pending.add(function);
      }
    }
    Set<IrFunction> seen = new HashSet<>(pending);
    while (!pending.isEmpty()) {
      IrFunction function = pending.pop();
      function.setAttributes(function.attributes().alwaysInlined());
      for (Use use : function.uses()) {
        Instruction call = use.user();
        if (call.isCall() && use.index() == 0) {
          call.setAttributes(call.attributes().alwaysInlined());
          if (seen.add(call.block().function())) {
            pending.add(call.block().function());
          }
        }
      }
    }
  }

  /**
   * Rewrites a kernel after inlining.
   *
   * @param offsets where each argument starts in cb1
   */
  public static void run(
      ModuleContext context, KernelImages images, ToLongFunction<Argument> offsets) {
    IrFunction kernel = images.kernel();
    if (images.isEmpty()
        && kernel.instructions().stream().noneMatch(ImageLowering::constructsSampler)) {
      return;
    }
    // At -O0 the images are still in variables, through which they cannot be traced.
    context.optimize(kernel);
    ImageLowering pass = new ImageLowering(context.module(), images, offsets);
    List<Instruction> instructions = kernel.instructions();
    instructions.stream().filter(Instruction::isCall).forEach(pass::lower);
    context.optimize(kernel);
    pass.refuseOtherUses();
    images.numberUnusedSamplers();
  }

  private static @Nullable String builtinName(@Nullable IrFunction function) {
    if (function == null || !function.isDeclaration()) {
      return null;
    }
    Matcher mangled = BUILTIN.matcher(function.name());
    return mangled.matches() ? mangled.group(1) : null;
  }

  private void lower(Instruction call) {
    String name = builtinName(call.calledFunction());
    List<Value> arguments = call.arguments();
    if (name == null || arguments.isEmpty()) {
      return;
    }
    Image image = images.image(origin(arguments.get(0)));
    if (image == null) {
      throw new IrException(
          call.position(), "this image cannot be traced to one argument of the kernel");
    }
    ImageCall builtin = new ImageCall(module, call, image, offsets);
    switch (name) {
      case "read_imagef", "read_imagei", "read_imageui" -> builtin.read(samplerOf(call));
      case "write_imagef", "write_imagei", "write_imageui" -> builtin.write();
      default -> builtin.query(name);
    }
  }

  private Sampler samplerOf(Instruction call) {
    Value source =
        call.arguments().size() > 2
            ? origin(call.arguments().get(1))
            : Constant.Int.of(Type.I32, Sampler.NEAREST);
    if (source instanceof Constant.Int initializer) {
      source = Sampler.translate(initializer.signedLong());
      if (source == null) {
        throw new IrException(
            call.position(), initializer.signedLong() + " is not the value of a sampler");
      }
    } else if (source == null || !images.isSamplerArgument(source)) {
      throw new IrException(
          call.position(),
          "this sampler cannot be traced to one argument of the kernel or one constant");
    }
    return images.sampler(source, call.position());
  }

  /** The one value that all paths bring, with a fixed sampler as its initializer; or null. */
  private static @Nullable Value origin(Value value) {
    Set<Value> origins = new HashSet<>();
    Set<Value> seen = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      Value next = pending.pop();
      if (!seen.add(next) || next instanceof Constant.Poison || next instanceof Constant.Undef) {
        continue;
      }
      List<Value> sources =
          next instanceof Instruction instruction ? sourcesOf(instruction) : List.of();
      pending.addAll(sources);
      if (sources.isEmpty()) {
        origins.add(next);
      }
    }
    return origins.size() == 1 ? origins.iterator().next() : null;
  }

  private static List<Value> sourcesOf(Instruction instruction) {
    return switch (instruction.opcode()) {
      case PHI ->
          IntStream.range(0, instruction.incomingCount())
              .mapToObj(instruction::incomingValue)
              .toList();
      case SELECT -> instruction.operands().subList(1, 3);
      case ADDRSPACECAST, BITCAST, FREEZE -> instruction.operands();
      default -> constructsSampler(instruction) ? instruction.arguments() : List.of();
    };
  }

  private static boolean constructsSampler(Instruction instruction) {
    IrFunction callee = instruction.isCall() ? instruction.calledFunction() : null;
    return callee != null && callee.isDeclaration() && callee.name().equals(SAMPLER_CONSTRUCTOR);
  }

  private void refuseOtherUses() {
    for (Instruction instruction : images.kernel().instructions()) {
      for (Value operand : instruction.operands()) {
        if (operand instanceof Argument argument
            ? images.has(argument)
            : operand instanceof Instruction source && constructsSampler(source)) {
          throw new IrException(
              instruction.position(), "an image or a sampler can only be passed to a function");
        }
      }
    }
    images.kernel().instructions().stream()
        .filter(ImageLowering::constructsSampler)
        .forEach(Instruction::erase);
  }
}
