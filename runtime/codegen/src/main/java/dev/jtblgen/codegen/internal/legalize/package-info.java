/** Rewrites each node, as it is built, into ones that the description covers. */
@NullMarked
package dev.jtblgen.codegen.internal.legalize;

import org.jspecify.annotations.NullMarked;
