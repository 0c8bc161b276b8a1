/**
 * The PTX interpreter. One pass over the text decodes each instruction into a closure over register
 * slots; immediates, special registers and addresses of variables have slots too. Depends on {@code
 * internal.floats} and {@code internal.machine}.
 */
@NullMarked
package dev.jtblgen.sim.internal.ptx;

import org.jspecify.annotations.NullMarked;
