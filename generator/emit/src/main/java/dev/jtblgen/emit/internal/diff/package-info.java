/** Compares two descriptions by what they mean, and words the result. */
@NullMarked
package dev.jtblgen.emit.internal.diff;

import org.jspecify.annotations.NullMarked;
