package dev.jtblgen.ptx.internal;

import dev.jtblgen.mc.select.AddressSpace;

/** What follows from the {@link DriverInterface}. */
final class Drivers {
  private Drivers() {}

  /** OpenCL's for an OpenCL triple, and otherwise CUDA's. */
  static DriverInterface of(String triple) {
    boolean isOpenCl = triple.startsWith("spir") || triple.contains("nvcl");
    return isOpenCl ? DriverInterface.NVCL : DriverInterface.CUDA;
  }

  /** Whether the host can give a kernel a pointer into a space. */
  static boolean canPassPointer(DriverInterface driver, AddressSpace space) {
    return switch (space) {
      case GENERIC, GLOBAL -> true;
      case CONSTANT, SHARED -> driver == DriverInterface.NVCL;
      default -> false;
    };
  }
}
