/**
 * Instructions as bytes and as text: the encoder, the decoder, the printer and the assembler.
 * Depends on {@code asm}, {@code hooks}, {@code instruction}, {@code internal.assemble}, {@code
 * internal.decode}, {@code internal.encode}, {@code internal.table} and {@code register}.
 */
@NullMarked
package dev.jtblgen.mc.assembler;

import org.jspecify.annotations.NullMarked;
