/**
 * OpenCL's images and samplers, for a target whose instructions must name them. {@link
 * dev.jtblgen.ir.opencl.ImageCalls} traces each use to a kernel's argument, and a back end supplies
 * the instructions as an {@link dev.jtblgen.ir.opencl.ImageTarget}.
 *
 * <p>May depend on {@code ir}.
 */
@NullMarked
package dev.jtblgen.ir.opencl;

import org.jspecify.annotations.NullMarked;
