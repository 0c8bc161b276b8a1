/**
 * ELF files as plain data, with a reader and a writer. Flags and types are the numbers of the
 * System V ABI, so the ones that a processor adds pass through unchanged.
 */
@NullMarked
package dev.jtblgen.mc.object;

import org.jspecify.annotations.NullMarked;
