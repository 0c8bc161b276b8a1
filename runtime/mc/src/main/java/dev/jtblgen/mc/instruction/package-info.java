/**
 * Opcodes, their descriptors, and machine instructions. Depends on the root package and {@code
 * register}.
 */
@NullMarked
package dev.jtblgen.mc.instruction;

import org.jspecify.annotations.NullMarked;
