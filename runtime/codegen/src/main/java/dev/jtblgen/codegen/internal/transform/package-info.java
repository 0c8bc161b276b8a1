/**
 * Passes from IR to simpler IR, which run before instruction selection.
 *
 * <p>May depend on the IR, {@code spi}, {@code flow}, and {@code mc} for the table of operations.
 */
@NullMarked
package dev.jtblgen.codegen.internal.transform;

import org.jspecify.annotations.NullMarked;
