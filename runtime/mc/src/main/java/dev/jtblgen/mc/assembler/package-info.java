/**
 * Instructions as bytes and as text: the encoder, the decoder, the printer, the assembler, and the
 * relocation of its objects. Depends on {@code asm}, {@code debug}, {@code hooks}, {@code
 * instruction}, {@code internal.assemble}, {@code internal.decode}, {@code internal.encode}, {@code
 * internal.relocate}, {@code internal.table}, {@code object} and {@code register}.
 */
@NullMarked
package dev.jtblgen.mc.assembler;

import org.jspecify.annotations.NullMarked;
