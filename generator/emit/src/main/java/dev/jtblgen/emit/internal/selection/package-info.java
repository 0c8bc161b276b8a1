/**
 * The emitters of the selector and the expander. May depend on {@code java}, {@code model} and
 * JavaPoet.
 */
@NullMarked
package dev.jtblgen.emit.internal.selection;

import org.jspecify.annotations.NullMarked;
