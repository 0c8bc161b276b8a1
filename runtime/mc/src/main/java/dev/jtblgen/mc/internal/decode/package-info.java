/**
 * Finds the forms that bytes may have, and reads their operands. Depends on {@code hooks}, {@code
 * instruction}, {@code internal.table} and {@code register}.
 */
@NullMarked
package dev.jtblgen.mc.internal.decode;

import org.jspecify.annotations.NullMarked;
