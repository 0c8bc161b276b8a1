/**
 * Changes to a module that need to know nothing of a target.
 *
 * <p>May depend on {@code ir}.
 */
@NullMarked
package dev.jtblgen.ir.transform;

import org.jspecify.annotations.NullMarked;
