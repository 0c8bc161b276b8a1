/**
 * Reads and prints textual LLVM IR, and hands bitcode to its own reader.
 *
 * <p>May depend on {@code ir}, {@code ir.internal}, {@code ir.internal.bitcode} and {@code
 * ir.verify}.
 */
@NullMarked
package dev.jtblgen.ir.text;

import org.jspecify.annotations.NullMarked;
