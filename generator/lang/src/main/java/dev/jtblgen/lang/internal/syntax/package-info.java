/** Bytes to a syntax tree. Nothing here knows what a name means. */
@NullMarked
package dev.jtblgen.lang.internal.syntax;

import org.jspecify.annotations.NullMarked;
