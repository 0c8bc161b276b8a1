/**
 * IEEE 754 arithmetic in the formats and rounding modes that Java lacks. Depends on the JDK alone.
 */
@NullMarked
package dev.jtblgen.sim.internal.floats;

import org.jspecify.annotations.NullMarked;
