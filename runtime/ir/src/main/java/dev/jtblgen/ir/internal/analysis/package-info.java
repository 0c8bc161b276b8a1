/**
 * Facts about a function's control flow. Each is a snapshot that a change to the graph outdates. /
 *
 * <p>May depend on {@code ir}.
 */
@NullMarked
package dev.jtblgen.ir.internal.analysis;

import org.jspecify.annotations.NullMarked;
