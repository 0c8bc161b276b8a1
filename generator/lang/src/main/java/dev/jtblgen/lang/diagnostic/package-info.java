/**
 * Errors and warnings as values, and their rendering for people and tools. May depend on {@code
 * source} and {@code base}.
 */
@NullMarked
package dev.jtblgen.lang.diagnostic;

import org.jspecify.annotations.NullMarked;
