/** An editor's text, and the protocol's ways to name a file and a place in it. */
@NullMarked
package dev.jtblgen.lsp.internal.text;

import org.jspecify.annotations.NullMarked;
