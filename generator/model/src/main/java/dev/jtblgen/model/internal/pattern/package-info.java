/** Patterns and expansions: parsing, type inference and ordering. */
@NullMarked
package dev.jtblgen.model.internal.pattern;

import org.jspecify.annotations.NullMarked;
