/**
 * The parts of the PTX back end that td/PTX cannot express. Depends on {@code internal.nvvm} and
 * {@code internal.opencl}, and on the modules codegen, ir and mc.
 */
@NullMarked
package dev.jtblgen.ptx.internal;

import org.jspecify.annotations.NullMarked;
