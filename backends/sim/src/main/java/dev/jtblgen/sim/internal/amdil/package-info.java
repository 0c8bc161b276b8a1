/**
 * The AMDIL interpreter. Arguments are bound first, as AMD's runtime bound them; then each
 * statement is decoded into closures over the 32-bit slots of a thread, where constants have slots
 * too. Depends on {@code internal.floats} and {@code internal.machine}.
 */
@NullMarked
package dev.jtblgen.sim.internal.amdil;

import org.jspecify.annotations.NullMarked;
