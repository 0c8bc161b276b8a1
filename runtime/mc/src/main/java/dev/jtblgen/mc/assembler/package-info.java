/** Instructions as bytes and as text: the encoder, the decoder, the printer and the assembler. */
@NullMarked
package dev.jtblgen.mc.assembler;

import org.jspecify.annotations.NullMarked;
