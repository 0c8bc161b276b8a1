/** Printing machine instructions as assembly. */
@NullMarked
package dev.jtblgen.mc.asm;

import org.jspecify.annotations.NullMarked;
