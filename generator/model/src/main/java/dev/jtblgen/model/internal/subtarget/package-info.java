/**
 * Reads and checks features, processors, attributes and hardware modes. May depend on {@code
 * common} and {@code lang}.
 */
@NullMarked
package dev.jtblgen.model.internal.subtarget;

import org.jspecify.annotations.NullMarked;
