/**
 * Rewrites OpenCL's integer, math and copying built-ins, {@code frem} and the math intrinsics as
 * plain IR, once for every target. Also has the arithmetic of the library's routines.
 *
 * <p>May depend on the IR, {@code mc}, {@code legalize} and {@code transform}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.builtins;

import org.jspecify.annotations.NullMarked;
