/** Gives the syntax tree its meaning: resolves names, checks types, and drives the evaluator. */
@NullMarked
package dev.jtblgen.lang.internal.elaborate;

import org.jspecify.annotations.NullMarked;
