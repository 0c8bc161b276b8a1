/**
 * The built-in functions of OpenCL that only PTX has instructions for: images, sub-groups and
 * {@code printf}. Each becomes plain IR and NVVM intrinsics. Depends on {@code nvvm}, and on the
 * modules codegen and ir.
 */
@NullMarked
package dev.jtblgen.ptx.internal.opencl;

import org.jspecify.annotations.NullMarked;
