/**
 * What a description's {@code Machine} record says: the stack, calls, library routines and
 * directives; and the properties of any target. Depends on the root package, {@code call}, {@code
 * instruction}, {@code register} and {@code select}.
 */
@NullMarked
package dev.jtblgen.mc.machine;

import org.jspecify.annotations.NullMarked;
