package dev.jtblgen.ptx.internal.opencl;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.codegen.spi.Pass;
import dev.jtblgen.codegen.spi.Pipeline;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Linkage;
import dev.jtblgen.ir.opencl.ImageArguments;
import dev.jtblgen.ir.opencl.ImageUsers;
import dev.jtblgen.mc.subtarget.Subtarget;
import dev.jtblgen.ptx.internal.nvvm.Images;

/** Adds this package's passes to the pipeline of a module that is written in OpenCL. */
public final class OpenClPasses {
  private OpenClPasses() {}

  /** Whether a kernel takes an image or a sampler, which only OpenCL's driver can pass. */
  public static boolean takesImages(IrModule module) {
    for (IrFunction function : module.functions()) {
      if (function.convention().isKernel() && !new ImageArguments(function).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Adds the passes that the module needs. They must come before those that lower NVVM. */
  public static void addTo(Pipeline pipeline, IrModule module, Subtarget subtarget, Images images) {
    boolean hasImages = takesImages(module);
    boolean hasSubGroups = false;
    boolean hasPrintf = false;
    for (IrFunction function : module.functions()) {
      if (function.isDeclaration()) {
        hasImages |=
            function.name().contains("ocl_image") || function.name().contains("sampler_init");
        hasSubGroups |= function.name().contains("sub_group");
        hasPrintf |= function.name().equals("printf");
      }
    }
    if (hasSubGroups) {
      pipeline.beforeOptimization(
          Pass.of("expand-sub-groups", it -> SubGroups.expand(it.module(), subtarget)));
    }
    if (hasPrintf) {
      pipeline.beforeSelection(Pass.of("lower-printf", it -> PrintfLowering.run(it, subtarget)));
    }
    // These passes come last. Nothing in the IR refers to the samplers that they declare, so a
    // later pass could delete those as dead.
    if (hasImages) {
      pipeline.beforeOptimization(Pass.of("inline-image-users", OpenClPasses::inlineImageUsers));
      pipeline.beforeSelection(Pass.of("lower-images", it -> ImageLowering.run(it, images)));
    }
  }

  /** A device function cannot take an opaque parameter, so it is inlined and not exported. */
  private static void inlineImageUsers(ModuleContext context) {
    boolean isProgram =
        context.module().functions().stream().anyMatch(it -> it.convention().isKernel());
    for (IrFunction function : ImageUsers.forceInlining(context.module())) {
      if (!isProgram) {
        throw new IrException(
            function.position(),
            "'%s' handles an image, so it must be compiled together with the kernels that call it"
                .formatted(function.name()));
      }
      if (!function.convention().isKernel()) {
        function.setLinkage(Linkage.INTERNAL);
      }
    }
  }
}
