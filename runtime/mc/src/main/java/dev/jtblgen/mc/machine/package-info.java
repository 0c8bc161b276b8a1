/**
 * What a description's {@code Machine} record says: the stack, calls, library routines and
 * directives.
 */
@NullMarked
package dev.jtblgen.mc.machine;

import org.jspecify.annotations.NullMarked;
