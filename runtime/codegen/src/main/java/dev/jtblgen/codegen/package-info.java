/** Compiling LLVM IR for a target. Depends on the IR and on what generated code links against. */
@NullMarked
package dev.jtblgen.codegen;

import org.jspecify.annotations.NullMarked;
