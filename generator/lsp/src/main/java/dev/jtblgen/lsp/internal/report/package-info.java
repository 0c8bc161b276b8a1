/** Diagnostics and their quick fixes, as an editor shows them. May depend on {@code analysis}. */
@NullMarked
package dev.jtblgen.lsp.internal.report;

import org.jspecify.annotations.NullMarked;
