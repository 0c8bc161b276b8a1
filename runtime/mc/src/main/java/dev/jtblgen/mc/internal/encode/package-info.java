/**
 * Turns a form and its operands into bytes. Depends on the root package, {@code hooks}, {@code
 * instruction}, {@code internal.table} and {@code register}.
 */
@NullMarked
package dev.jtblgen.mc.internal.encode;

import org.jspecify.annotations.NullMarked;
