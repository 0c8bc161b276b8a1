/** The language server: the protocol, and the threads that answer it. */
@NullMarked
package dev.jtblgen.lsp.internal;

import org.jspecify.annotations.NullMarked;
