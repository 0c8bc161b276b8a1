/**
 * A function as blocks of generic operations, between the IR and machine instructions.
 *
 * <p>May depend on the IR, {@code mc} and {@code spi}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.graph;

import org.jspecify.annotations.NullMarked;
