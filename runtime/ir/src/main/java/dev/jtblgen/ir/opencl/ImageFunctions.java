package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import org.jspecify.annotations.Nullable;

/** Knows the names of the built-in functions for images and samplers. */
final class ImageFunctions {
  private static final String SAMPLER_CONSTRUCTOR = "__translate_sampler_initializer";

  private ImageFunctions() {}

  /** The name in OpenCL C, such as {@code read_imagef}; null for any other function. */
  static @Nullable String nameOf(@Nullable IrFunction function) {
    if (function == null || !function.isDeclaration() || !function.name().startsWith("_Z")) {
      return null;
    }
    String symbol = function.name();
    int end = symbol.indexOf("ocl_image") - 2;
    String name = end > 4 ? symbol.substring(4, end) : "";
    return symbol.startsWith("_Z" + name.length())
            && (name.startsWith("read_image")
                || name.startsWith("write_image")
                || name.startsWith("get_image_"))
        ? name
        : null;
  }

  static boolean isSamplerConstructor(@Nullable IrFunction function) {
    return function != null
        && function.isDeclaration()
        && function.name().equals(SAMPLER_CONSTRUCTOR);
  }

  static boolean constructsSampler(Instruction instruction) {
    return instruction.isCall()
        && isSamplerConstructor(instruction.calledFunction())
        && instruction.arguments().size() == 1;
  }
}
