package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Parameter;

/** A kernel's argument that is an image. The kernel either reads the image or writes it. */
public record Image(Parameter argument, ImageShape shape, boolean isWritten) {}
