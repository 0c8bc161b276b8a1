/**
 * Inline assembly for a target that its {@code Machine} record describes.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, {@code graph}, {@code legalize} and {@code
 * lower}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.assembly;

import org.jspecify.annotations.NullMarked;
