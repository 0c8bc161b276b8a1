/**
 * The order of the passes, and the points at which a back end adds its own.
 *
 * <p>May depend on the IR, {@code mc}, {@code spi}, and every stage but {@code described} and
 * {@code coverage}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.pipeline;

import org.jspecify.annotations.NullMarked;
