/**
 * Reads and prints textual LLVM IR.
 *
 * <p>May depend on {@code ir}, {@code ir.internal} and {@code ir.verify}.
 */
@NullMarked
package dev.jtblgen.ir.text;

import org.jspecify.annotations.NullMarked;
