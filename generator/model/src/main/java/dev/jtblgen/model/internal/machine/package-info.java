/** Reads and checks the {@code Machine} record. Depends on the registers, calls and patterns. */
@NullMarked
package dev.jtblgen.model.internal.machine;

import org.jspecify.annotations.NullMarked;
