/**
 * What firmware asks of a register machine besides arithmetic and calls: constructors, computed
 * jumps, thread-local variables, {@code setjmp} and atomics. Most of it is rewritten as plain IR.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, and every stage but {@code described} and
 * {@code coverage}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.firmware;

import org.jspecify.annotations.NullMarked;
