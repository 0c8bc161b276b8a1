/** The values that templates see, and FreeMarker confined to them. */
@NullMarked
package dev.jtblgen.emit.internal.template;

import org.jspecify.annotations.NullMarked;
