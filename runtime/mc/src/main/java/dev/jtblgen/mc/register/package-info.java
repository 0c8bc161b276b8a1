/** Registers, their parts and their classes. Depends on the root package and {@code subtarget}. */
@NullMarked
package dev.jtblgen.mc.register;

import org.jspecify.annotations.NullMarked;
