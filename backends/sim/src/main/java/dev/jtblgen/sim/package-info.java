/**
 * Runs PTX and AMDIL text on the CPU and checks the results. Start at {@link
 * dev.jtblgen.sim.Simulator}. Depends on {@code internal.amdil}, {@code internal.floats}, {@code
 * internal.machine}, {@code internal.ptx} and Jackson's streaming parser.
 */
@NullMarked
package dev.jtblgen.sim;

import org.jspecify.annotations.NullMarked;
