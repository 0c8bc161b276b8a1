/** The emitters of the selector and the expander. */
@NullMarked
package dev.jtblgen.emit.internal.selection;

import org.jspecify.annotations.NullMarked;
