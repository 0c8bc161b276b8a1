/** What instructions do, for simulators and proofs. */
@NullMarked
package dev.jtblgen.mc.behaviour;

import org.jspecify.annotations.NullMarked;
