/**
 * Rewrites each node, as it is built, into ones that the description covers.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi} and {@code graph}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.legalize;

import org.jspecify.annotations.NullMarked;
