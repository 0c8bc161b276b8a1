/**
 * Definitions, references, symbols and links. May depend on {@code analysis}, {@code workspace} and
 * {@code text}.
 */
@NullMarked
package dev.jtblgen.lsp.internal.navigate;

import org.jspecify.annotations.NullMarked;
