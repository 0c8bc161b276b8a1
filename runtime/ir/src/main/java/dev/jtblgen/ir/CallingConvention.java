package dev.jtblgen.ir;

import org.jspecify.annotations.Nullable;

/** A calling convention, under its keyword in IR ({@code "cc 10"} for a numbered one). */
public record CallingConvention(String keyword) {

  /** The default. */
  public static final CallingConvention C = new CallingConvention("ccc");

  /** A CUDA kernel. */
  public static final CallingConvention PTX_KERNEL = new CallingConvention("ptx_kernel");

  /** A function that CUDA kernels call. */
  public static final CallingConvention PTX_DEVICE = new CallingConvention("ptx_device");

  /** An OpenCL kernel. */
  public static final CallingConvention SPIR_KERNEL = new CallingConvention("spir_kernel");

  /** A function that OpenCL kernels call. */
  public static final CallingConvention SPIR_FUNC = new CallingConvention("spir_func");

  /** Whether this convention marks an entry point that the host launches. */
  public boolean isKernel() {
    return keyword.endsWith("_kernel");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallingConvention that && keyword.equals(that.keyword);
  }

  @Override
  public int hashCode() {
    return keyword.hashCode();
  }
}
