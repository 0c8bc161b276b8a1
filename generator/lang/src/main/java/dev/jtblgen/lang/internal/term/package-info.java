/** The evaluator's data: types, partly evaluated values, and records with shared layouts. */
@NullMarked
package dev.jtblgen.lang.internal.term;

import org.jspecify.annotations.NullMarked;
