/** Evaluates terms and builds records from prototypes. Nothing here sees syntax. */
@NullMarked
package dev.jtblgen.lang.internal.eval;

import org.jspecify.annotations.NullMarked;
