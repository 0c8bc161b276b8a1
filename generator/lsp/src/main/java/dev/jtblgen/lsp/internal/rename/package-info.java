/**
 * Renames, and proves by a second load that only names changed. May depend on {@code navigate} and
 * on its dependencies.
 */
@NullMarked
package dev.jtblgen.lsp.internal.rename;

import org.jspecify.annotations.NullMarked;
