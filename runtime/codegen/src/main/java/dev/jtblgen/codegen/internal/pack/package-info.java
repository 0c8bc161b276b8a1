/**
 * Joins the lanes of vectors again, where a register class holds them and a pattern covers them.
 *
 * <p>May depend on the IR, {@code mc}, {@code graph} and {@code legalize}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.pack;

import org.jspecify.annotations.NullMarked;
