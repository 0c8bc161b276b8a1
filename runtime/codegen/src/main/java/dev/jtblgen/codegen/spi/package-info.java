/**
 * What a hand-written back end implements, and what the code generator gives it.
 *
 * <p>May depend on the IR and {@code mc}.
 */
@NullMarked
package dev.jtblgen.codegen.spi;

import org.jspecify.annotations.NullMarked;
