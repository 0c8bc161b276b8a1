/**
 * What helps while the user types: completion, signature help, the outline, folding, highlighting
 * and inlay hints. Each is answered from the present text and the last analysis, and does not wait
 * for a newer analysis.
 */
@NullMarked
package dev.jtblgen.lsp.internal.assist;

import org.jspecify.annotations.NullMarked;
