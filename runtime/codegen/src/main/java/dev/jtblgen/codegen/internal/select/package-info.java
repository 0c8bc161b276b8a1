/**
 * Runs a generated selector over a graph.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, {@code flags}, {@code graph} and {@code
 * machine}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.select;

import org.jspecify.annotations.NullMarked;
