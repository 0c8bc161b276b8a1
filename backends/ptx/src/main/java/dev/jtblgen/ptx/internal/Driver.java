package dev.jtblgen.ptx.internal;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ptx.internal.opencl.OpenClPasses;

/** Which driver loads the output. */
enum Driver {
  NVCL,
  CUDA;

  /** OpenCL's for an OpenCL triple or for kernels with OpenCL's images, and otherwise CUDA's. */
  static Driver of(ModuleContext context) {
    String triple = context.module().triple();
    return triple.startsWith("spir")
            || triple.contains("nvcl")
            || (context.layout().hasOpenClBuiltins() && OpenClPasses.takesImages(context.module()))
        ? NVCL
        : CUDA;
  }
}
