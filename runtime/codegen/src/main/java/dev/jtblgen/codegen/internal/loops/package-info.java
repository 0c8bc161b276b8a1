/**
 * Takes work out of loops, for a register machine: strength reduction on the IR, and the placement
 * of constants and addresses.
 *
 * <p>May depend on {@code transform}, {@code flow} and {@code machine}, and on {@code legalize} and
 * {@code graph} to ask the patterns what is free.
 */
@NullMarked
package dev.jtblgen.codegen.internal.loops;

import org.jspecify.annotations.NullMarked;
