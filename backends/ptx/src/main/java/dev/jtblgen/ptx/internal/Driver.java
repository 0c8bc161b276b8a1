package dev.jtblgen.ptx.internal;

import dev.jtblgen.mc.select.AddressSpace;

/** Which driver loads the output. */
enum Driver {
  NVCL,
  CUDA;

  /** OpenCL's for an OpenCL triple, and otherwise CUDA's. */
  static Driver of(String triple) {
    return triple.startsWith("spir") || triple.contains("nvcl") ? NVCL : CUDA;
  }

  /** How a message names the driver. */
  String title() {
    return this == NVCL ? "OpenCL" : "CUDA";
  }

  /** Whether the host can give a kernel a pointer into a space. */
  boolean canPassPointer(AddressSpace space) {
    return switch (space) {
      case GENERIC, GLOBAL, TENSOR -> true;
      case CONSTANT, SHARED -> this == NVCL;
      default -> false;
    };
  }
}
