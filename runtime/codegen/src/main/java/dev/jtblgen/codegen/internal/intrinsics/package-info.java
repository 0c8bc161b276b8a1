/**
 * Rewrites LangRef's composite intrinsics as plain instructions and simpler intrinsics, before the
 * module is optimized. May depend on {@code transform}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.intrinsics;

import org.jspecify.annotations.NullMarked;
