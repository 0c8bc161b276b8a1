/**
 * Reads assembly into items, and lays those out until every label fits. Depends on the root
 * package, {@code asm}, {@code debug}, {@code hooks}, {@code instruction}, {@code internal}, {@code
 * internal.encode}, {@code internal.relocate}, {@code internal.table}, {@code object} and {@code
 * register}.
 */
@NullMarked
package dev.jtblgen.mc.internal.assemble;

import org.jspecify.annotations.NullMarked;
