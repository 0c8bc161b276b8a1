package dev.jtblgen.lang.internal.term;

import org.jspecify.annotations.Nullable;

/**
 * An {@code assert}, or a {@code dump} if there is no condition.
 *
 * @param at the condition, or the word {@code dump}
 */
public record Check(long at, @Nullable Term condition, Term message) {}
