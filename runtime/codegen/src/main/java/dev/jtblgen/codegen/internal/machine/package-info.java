/** A function as machine instructions. */
@NullMarked
package dev.jtblgen.codegen.internal.machine;

import org.jspecify.annotations.NullMarked;
