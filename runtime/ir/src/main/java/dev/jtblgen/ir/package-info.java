/** LLVM IR in memory: types, constants, mutable SSA functions, and a builder for them. */
@NullMarked
package dev.jtblgen.ir;

import org.jspecify.annotations.NullMarked;
