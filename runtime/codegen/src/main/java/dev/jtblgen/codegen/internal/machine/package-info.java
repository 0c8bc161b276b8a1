/**
 * A function as machine instructions.
 *
 * <p>May depend on the IR, {@code mc}, {@code graph} and {@code layout}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.machine;

import org.jspecify.annotations.NullMarked;
