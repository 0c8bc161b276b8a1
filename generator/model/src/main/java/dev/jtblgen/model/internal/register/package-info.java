/**
 * Reads and checks registers and their classes. May depend on {@code subtarget}, {@code common} and
 * {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.register;

import org.jspecify.annotations.NullMarked;
