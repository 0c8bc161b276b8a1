/** Says what a name stands for. May depend on {@code navigate} and on its dependencies. */
@NullMarked
package dev.jtblgen.lsp.internal.hover;

import org.jspecify.annotations.NullMarked;
