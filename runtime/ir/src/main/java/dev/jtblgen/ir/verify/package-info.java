/**
 * Checks that a module is well-formed IR.
 *
 * <p>May depend on {@code ir} and its internal packages.
 */
@NullMarked
package dev.jtblgen.ir.verify;

import org.jspecify.annotations.NullMarked;
