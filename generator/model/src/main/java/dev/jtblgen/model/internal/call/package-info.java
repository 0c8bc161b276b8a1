/**
 * Reads and checks calling conventions. May depend on {@code register}, {@code common} and {@code
 * lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.call;

import org.jspecify.annotations.NullMarked;
