/** Registers and their classes. */
@NullMarked
package dev.jtblgen.model.internal.register;

import org.jspecify.annotations.NullMarked;
