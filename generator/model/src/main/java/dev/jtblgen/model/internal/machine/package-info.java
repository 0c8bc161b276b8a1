/**
 * Reads and checks the {@code Machine} record. May depend on {@code pattern}, {@code call}, {@code
 * instruction}, {@code register}, {@code common} and {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.machine;

import org.jspecify.annotations.NullMarked;
