/**
 * Adds to a module what it needs from libraries of IR.
 *
 * <p>May depend on {@code ir}, {@code ir.internal.bitcode}, {@code ir.text} and {@code ir.verify}.
 */
@NullMarked
package dev.jtblgen.ir.link;

import org.jspecify.annotations.NullMarked;
