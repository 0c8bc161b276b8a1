/**
 * Lays out the white space between the tokens of one file, as docs/format.md describes. May depend
 * on {@code syntax}, {@code text}, {@code diagnostic}, {@code source} and {@code token}.
 */
@NullMarked
package dev.jtblgen.lang.internal.format;

import org.jspecify.annotations.NullMarked;
