package dev.jtblgen.ptx.internal;

/** Which driver loads the output. */
enum Driver {
  NVCL,
  CUDA;

  /** OpenCL's for an OpenCL triple, and otherwise CUDA's. */
  static Driver of(String triple) {
    return triple.startsWith("spir") || triple.contains("nvcl") ? NVCL : CUDA;
  }
}
