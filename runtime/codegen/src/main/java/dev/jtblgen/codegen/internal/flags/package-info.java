/**
 * Flags and the carry, from selection to predication. {@code docs/flags.md} describes the method.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi} and {@code graph}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.flags;

import org.jspecify.annotations.NullMarked;
