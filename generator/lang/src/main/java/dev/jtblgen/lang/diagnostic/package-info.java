/** Errors and warnings as values, and their rendering for people and tools. */
@NullMarked
package dev.jtblgen.lang.diagnostic;

import org.jspecify.annotations.NullMarked;
