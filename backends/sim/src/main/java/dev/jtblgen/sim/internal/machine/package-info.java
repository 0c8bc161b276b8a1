/**
 * What the PTX and AMDIL interpreters share: located errors, checked memory, images, scheduling and
 * the detection of data races. Depends on {@code floats}.
 */
@NullMarked
package dev.jtblgen.sim.internal.machine;

import org.jspecify.annotations.NullMarked;
