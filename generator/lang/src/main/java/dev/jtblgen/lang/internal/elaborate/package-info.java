/**
 * Gives the syntax tree its meaning: resolves names, checks types, and drives the evaluator. May
 * depend on {@code syntax}, {@code eval}, {@code term}, {@code index}, {@code base} and {@code
 * diagnostic}.
 */
@NullMarked
package dev.jtblgen.lang.internal.elaborate;

import org.jspecify.annotations.NullMarked;
