/**
 * The graph that a generated selector reads, and what it answers. Depends on the root package,
 * {@code instruction} and {@code register}.
 */
@NullMarked
package dev.jtblgen.mc.select;

import org.jspecify.annotations.NullMarked;
