/** What the PTX and AMDIL interpreters share: located errors, checked memory and scheduling. */
@NullMarked
package dev.jtblgen.sim.internal.machine;

import org.jspecify.annotations.NullMarked;
