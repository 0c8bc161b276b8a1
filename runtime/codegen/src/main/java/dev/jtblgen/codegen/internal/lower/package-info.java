/**
 * Turns a function of IR into a graph of legal nodes.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, {@code admit}, {@code builtins}, {@code flow},
 * {@code graph}, {@code legalize}, {@code pack}, {@code structure} and {@code transform}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.lower;

import org.jspecify.annotations.NullMarked;
