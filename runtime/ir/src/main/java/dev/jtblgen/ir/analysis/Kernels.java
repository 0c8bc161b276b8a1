package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import java.util.ArrayList;
import java.util.List;

/** What OpenCL's conventions and metadata say of a module and its kernels. */
public final class Kernels {
  private static final int DIMENSIONS = 3;

  private Kernels() {}

  /** Whether a module was written in OpenCL, and not in a language such as CUDA. */
  public static boolean isOpenCl(IrModule module) {
    String triple = module.triple();
    if (triple.startsWith("spir")
        || triple.startsWith("amdil")
        || triple.contains("nvcl")
        || triple.contains("opencl")
        || module.namedMetadata().containsKey("opencl.ocl.version")) {
      return true;
    }
    for (IrFunction function : module.functions()) {
      if (function.convention().keyword().startsWith("spir_")) {
        return true;
      }
    }
    return false;
  }

  /** The group size that the source requires, or none. */
  public static List<Long> requiredGroupSize(IrFunction kernel) {
    Metadata.Node sizes = kernel.metadata().get("reqd_work_group_size");
    List<Long> required = new ArrayList<>();
    for (int dimension = 0; sizes != null && dimension < DIMENSIONS; dimension++) {
      if (!(sizes.constant(dimension) instanceof Constant.Int size)) {
        throw new IrException(kernel.position(), "reqd_work_group_size needs three integers");
      }
      required.add(size.unsignedLong());
    }
    return required;
  }
}
