/**
 * Renders a target's reference as HTML. May depend on the public {@code emit}, {@code facts} and
 * {@code lang}.
 */
@NullMarked
package dev.jtblgen.emit.internal.site;

import org.jspecify.annotations.NullMarked;
