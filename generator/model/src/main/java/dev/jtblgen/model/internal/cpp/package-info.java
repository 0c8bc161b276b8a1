/**
 * Translates the plain forms of the C++ in LLVM's descriptions. May depend on {@code common} and
 * {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.cpp;

import org.jspecify.annotations.NullMarked;
