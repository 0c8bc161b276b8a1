/** What is known of each root. May depend on {@code text} and {@code workspace}. */
@NullMarked
package dev.jtblgen.lsp.internal.analysis;

import org.jspecify.annotations.NullMarked;
