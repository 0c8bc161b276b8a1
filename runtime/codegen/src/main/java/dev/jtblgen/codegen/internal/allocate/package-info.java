/**
 * Liveness, coalescing and register allocation.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, {@code flow} and {@code machine}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.allocate;

import org.jspecify.annotations.NullMarked;
