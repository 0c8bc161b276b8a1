/**
 * Finds what a target can compile, by giving single operations to the legalizer and the selector.
 *
 * <p>May depend on the IR, {@code mc}, the public package, {@code graph}, {@code legalize}, {@code
 * machine} and {@code select}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.coverage;

import org.jspecify.annotations.NullMarked;
