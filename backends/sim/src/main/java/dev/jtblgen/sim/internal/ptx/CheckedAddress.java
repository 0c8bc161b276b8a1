package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Region;

/** The start of an access that has been checked, with its address in the region's space. */
record CheckedAddress(Region region, long address) {}
