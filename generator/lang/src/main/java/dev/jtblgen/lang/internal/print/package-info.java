/**
 * Writes all records as llvm-tblgen's JSON. May depend on {@code term}, {@code base} and {@code
 * source}.
 */
@NullMarked
package dev.jtblgen.lang.internal.print;

import org.jspecify.annotations.NullMarked;
