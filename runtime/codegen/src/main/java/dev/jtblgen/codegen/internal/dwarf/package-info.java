/**
 * Debug information for a described machine, as assembly: lines, call frames and DWARF 4 entries.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi} and {@code select}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.dwarf;

import org.jspecify.annotations.NullMarked;
