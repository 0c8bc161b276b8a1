/** Writes all records in the formats of llvm-tblgen. */
@NullMarked
package dev.jtblgen.lang.internal.print;

import org.jspecify.annotations.NullMarked;
