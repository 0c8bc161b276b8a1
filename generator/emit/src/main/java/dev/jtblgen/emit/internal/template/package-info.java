/**
 * The values that templates see, and FreeMarker confined to them. May depend on {@code facts},
 * {@code model}, {@code lang} and FreeMarker.
 */
@NullMarked
package dev.jtblgen.emit.internal.template;

import org.jspecify.annotations.NullMarked;
