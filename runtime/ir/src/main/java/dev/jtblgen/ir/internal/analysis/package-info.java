/**
 * Dominators. Each tree is a snapshot that a change to the graph invalidates.
 *
 * <p>May depend on {@code ir} and {@code ir.analysis}.
 */
@NullMarked
package dev.jtblgen.ir.internal.analysis;

import org.jspecify.annotations.NullMarked;
