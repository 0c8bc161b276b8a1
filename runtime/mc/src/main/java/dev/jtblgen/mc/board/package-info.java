/** What surrounds a processor: its memories, and the ways to reach the host. */
@NullMarked
package dev.jtblgen.mc.board;

import org.jspecify.annotations.NullMarked;
