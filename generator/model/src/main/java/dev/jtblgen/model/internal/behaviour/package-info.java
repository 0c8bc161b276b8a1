/**
 * Checks what instructions do, and turns patterns and stated steps into typed rows of text. May
 * depend on {@code machine}, {@code instruction}, {@code register}, {@code common} and {@code
 * lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.behaviour;

import org.jspecify.annotations.NullMarked;
