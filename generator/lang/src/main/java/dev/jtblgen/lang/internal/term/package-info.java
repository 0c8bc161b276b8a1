/**
 * The evaluator's data: types, partly evaluated values, and records with shared layouts. May depend
 * on {@code base} and {@code diagnostic}.
 */
@NullMarked
package dev.jtblgen.lang.internal.term;

import org.jspecify.annotations.NullMarked;
