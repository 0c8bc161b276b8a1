package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Argument;

/** A kernel's argument that is an image. The kernel either reads the image or writes it. */
public record Image(Argument argument, ImageShape shape, boolean isWritten) {}
