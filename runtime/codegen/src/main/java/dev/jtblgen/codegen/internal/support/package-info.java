/**
 * Writes, as IR, the routines that compiled code calls.
 *
 * <p>May depend on the IR, {@code mc}, {@code builtins}, {@code described} and {@code graph}.
 */
@NullMarked
package dev.jtblgen.codegen.internal.support;

import org.jspecify.annotations.NullMarked;
