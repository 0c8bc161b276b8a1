/**
 * Decides whether a target can compile a module without changing its meaning. {@link
 * dev.jtblgen.codegen.internal.admit.Fates} says what becomes of each thing that IR can say.
 *
 * <p>May depend on the IR, {@code spi} and {@code transform}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.admit;

import org.jspecify.annotations.NullMarked;
