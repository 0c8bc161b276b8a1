/**
 * Runs PTX and AMDIL text on the CPU and checks the results. Start at {@link
 * dev.jtblgen.sim.Simulator}.
 */
@NullMarked
package dev.jtblgen.sim;

import org.jspecify.annotations.NullMarked;
