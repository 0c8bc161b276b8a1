/**
 * Name resolution and type inference on a sketch. The open file's declarations come from its
 * present text, and all others from the last analysis. So no answer depends on an offset in an
 * older text.
 */
@NullMarked
package dev.jtblgen.lsp.internal.assist.names;

import org.jspecify.annotations.NullMarked;
