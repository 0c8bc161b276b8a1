/**
 * Reads LLVM bitcode into the module that its text would give.
 *
 * <p>May depend on {@code ir} and {@code ir.internal}.
 */
@NullMarked
package dev.jtblgen.ir.internal.bitcode;

import org.jspecify.annotations.NullMarked;
