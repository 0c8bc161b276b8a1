/**
 * Estimates which way branches go, and how often blocks run.
 *
 * <p>May depend on the IR and {@code spi}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.flow;

import org.jspecify.annotations.NullMarked;
