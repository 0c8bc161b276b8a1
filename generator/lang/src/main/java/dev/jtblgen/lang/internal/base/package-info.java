/**
 * What all stages share: names, places, operators, limits, large stacks and spelling hints. May
 * depend on {@code source}.
 */
@NullMarked
package dev.jtblgen.lang.internal.base;

import org.jspecify.annotations.NullMarked;
