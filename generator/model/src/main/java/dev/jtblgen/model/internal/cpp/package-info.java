/**
 * Translates the plain forms of the C++ in LLVM's descriptions. It depends on {@code common} alone.
 */
@NullMarked
package dev.jtblgen.model.internal.cpp;

import org.jspecify.annotations.NullMarked;
