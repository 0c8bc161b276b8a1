package dev.jtblgen.codegen.internal.layout;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Metadata;
import java.util.ArrayList;
import java.util.List;

/** What OpenCL's metadata says of a kernel. */
public final class Kernels {
  private static final int DIMENSIONS = 3;

  private Kernels() {}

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
