/** The forms of instructions: their bits, syntax, aliases and compressions. */
@NullMarked
package dev.jtblgen.mc.internal.table;

import org.jspecify.annotations.NullMarked;
