/**
 * What the names of a sketch stand for. The present text answers for what it declares, and the last
 * analysis for all else, so an answer never depends on an offset in an older text.
 */
@NullMarked
package dev.jtblgen.lsp.internal.assist.names;

import org.jspecify.annotations.NullMarked;
