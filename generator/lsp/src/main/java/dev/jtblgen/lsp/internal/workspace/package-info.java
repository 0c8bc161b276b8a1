/** The files that an editor can reach, and the root of each. May depend on {@code text}. */
@NullMarked
package dev.jtblgen.lsp.internal.workspace;

import org.jspecify.annotations.NullMarked;
