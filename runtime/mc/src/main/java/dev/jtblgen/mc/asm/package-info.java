/**
 * Printing machine instructions as assembly. Depends on {@code instruction} and {@code register}.
 */
@NullMarked
package dev.jtblgen.mc.asm;

import org.jspecify.annotations.NullMarked;
