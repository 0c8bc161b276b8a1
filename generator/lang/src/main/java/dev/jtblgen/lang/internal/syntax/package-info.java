/**
 * Bytes to a syntax tree. Nothing here knows what a name means. May depend on {@code base}, {@code
 * diagnostic}, {@code source} and {@code token}.
 */
@NullMarked
package dev.jtblgen.lang.internal.syntax;

import org.jspecify.annotations.NullMarked;
