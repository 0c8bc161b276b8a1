/** Turns any control-flow graph into nested ifs and loops, for targets that have no jumps. */
@NullMarked
package dev.jtblgen.codegen.internal.structure;

import org.jspecify.annotations.NullMarked;
