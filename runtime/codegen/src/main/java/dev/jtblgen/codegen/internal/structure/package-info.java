/**
 * Turns any control-flow graph into nested ifs and loops, for targets that have no jumps.
 *
 * <p>May depend on the analyses of the IR alone.
 */
@NullMarked
package dev.jtblgen.codegen.internal.structure;

import org.jspecify.annotations.NullMarked;
