/** Serves a simulation to a debugger, in GDB's remote protocol. */
@NullMarked
package dev.jtblgen.iss.gdb;

import org.jspecify.annotations.NullMarked;
