/**
 * Orders the blocks of a function that has all its instructions, and removes the jumps that it can.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, {@code assembly}, {@code dwarf}, {@code flow},
 * {@code graph}, {@code legalize} and {@code lower}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.layout;

import org.jspecify.annotations.NullMarked;
