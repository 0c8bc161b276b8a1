/**
 * Collects the cross references of a load, and answers questions about them. May depend on {@code
 * term}, {@code base}, {@code text}, {@code syntax} and the public {@code index}, {@code token} and
 * {@code source}.
 */
@NullMarked
package dev.jtblgen.lang.internal.index;

import org.jspecify.annotations.NullMarked;
