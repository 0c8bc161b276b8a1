/**
 * What the PTX and AMDIL interpreters share: located errors, checked memory and scheduling. Depends
 * on the JDK alone.
 */
@NullMarked
package dev.jtblgen.sim.internal.machine;

import org.jspecify.annotations.NullMarked;
