/**
 * The forms of instructions: their bits, syntax, aliases and compressions. Depends on {@code
 * debug}, {@code hooks}, {@code instruction} and {@code register}.
 */
@NullMarked
package dev.jtblgen.mc.internal.table;

import org.jspecify.annotations.NullMarked;
