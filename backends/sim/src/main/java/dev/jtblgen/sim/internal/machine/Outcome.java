package dev.jtblgen.sim.internal.machine;

import java.util.List;

/** What a run leaves besides its buffers: a count of steps, printed text and rendered warnings. */
public record Outcome(long steps, String output, List<String> warnings) {}
