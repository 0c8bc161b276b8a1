/**
 * Compares two descriptions by what they mean, and words the result. May depend on {@code facts},
 * {@code java}, {@code model} and {@code lang}.
 */
@NullMarked
package dev.jtblgen.emit.internal.diff;

import org.jspecify.annotations.NullMarked;
