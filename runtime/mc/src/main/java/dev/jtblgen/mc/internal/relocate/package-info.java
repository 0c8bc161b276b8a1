/**
 * Relocation types: those that a description states and those that are derived, how the assembler
 * chooses one, and how a linker applies one. Depends on {@code instruction}, {@code
 * internal.encode}, {@code internal.table} and {@code object}.
 */
@NullMarked
package dev.jtblgen.mc.internal.relocate;

import org.jspecify.annotations.NullMarked;
