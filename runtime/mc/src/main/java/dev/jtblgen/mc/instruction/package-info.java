/** Opcodes, their descriptors, and machine instructions. */
@NullMarked
package dev.jtblgen.mc.instruction;

import org.jspecify.annotations.NullMarked;
