package dev.jtblgen.ptx.internal;

import dev.jtblgen.mc.select.AddressSpace;

/** Which driver loads the output. */
public enum DriverInterface {
  CUDA,
  NVCL;

  /** OpenCL's for an OpenCL triple, and otherwise CUDA's. */
  static DriverInterface of(String triple) {
    return triple.startsWith("spir") || triple.contains("nvcl") ? NVCL : CUDA;
  }

  /** Whether the host can give a kernel a pointer into a space. */
  boolean canPassPointerTo(AddressSpace space) {
    return switch (space) {
      case GENERIC, GLOBAL -> true;
      case CONSTANT, SHARED -> this == NVCL;
      default -> false;
    };
  }
}
