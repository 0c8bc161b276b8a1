/**
 * Bytes to a syntax tree. Nothing here knows what a name means. May depend on {@code base}, {@code
 * diagnostic} and {@code source}.
 */
@NullMarked
package dev.jtblgen.lang.internal.syntax;

import org.jspecify.annotations.NullMarked;
