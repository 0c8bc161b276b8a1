/** Reads and prints textual LLVM IR. */
@NullMarked
package dev.jtblgen.ir.text;

import org.jspecify.annotations.NullMarked;
