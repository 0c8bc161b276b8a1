/** Runs a generated selector over a graph. */
@NullMarked
package dev.jtblgen.codegen.internal.select;

import org.jspecify.annotations.NullMarked;
