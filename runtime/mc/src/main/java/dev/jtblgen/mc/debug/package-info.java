/** What debuggers need: DWARF's register numbers and line tables, and GDB's view of a machine. */
@NullMarked
package dev.jtblgen.mc.debug;

import org.jspecify.annotations.NullMarked;
