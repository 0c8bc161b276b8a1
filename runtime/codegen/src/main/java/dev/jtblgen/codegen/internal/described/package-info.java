/**
 * The back end of a target that its {@code Machine} record describes.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, and every stage but {@code coverage}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.described;

import org.jspecify.annotations.NullMarked;
