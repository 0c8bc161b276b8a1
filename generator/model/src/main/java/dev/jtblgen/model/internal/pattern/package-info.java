/**
 * Patterns and expansions: parsing, type inference and ordering. May depend on {@code instruction},
 * {@code register}, {@code common} and {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.pattern;

import org.jspecify.annotations.NullMarked;
