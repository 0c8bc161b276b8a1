/** Registers, their parts and their classes. */
@NullMarked
package dev.jtblgen.mc.register;

import org.jspecify.annotations.NullMarked;
