/** The graph that a generated selector reads, and what it answers. */
@NullMarked
package dev.jtblgen.mc.select;

import org.jspecify.annotations.NullMarked;
