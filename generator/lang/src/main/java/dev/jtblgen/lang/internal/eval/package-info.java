/**
 * Evaluates terms and builds records from prototypes. Nothing here sees syntax. May depend on
 * {@code term}, {@code base}, {@code diagnostic} and {@code source}.
 */
@NullMarked
package dev.jtblgen.lang.internal.eval;

import org.jspecify.annotations.NullMarked;
