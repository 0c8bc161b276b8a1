/**
 * LLVM IR in memory: types, constants, mutable SSA functions, and a builder for them.
 *
 * <p>May depend on the JDK and on {@code ir.internal}.
 */
@NullMarked
package dev.jtblgen.ir;

import org.jspecify.annotations.NullMarked;
