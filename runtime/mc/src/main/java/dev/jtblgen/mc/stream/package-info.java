/**
 * The interface through which a compiled module is emitted, and its implementation as text. Depends
 * on {@code asm}, {@code assembler}, {@code instruction}, {@code machine} and {@code registry}.
 */
@NullMarked
package dev.jtblgen.mc.stream;

import org.jspecify.annotations.NullMarked;
