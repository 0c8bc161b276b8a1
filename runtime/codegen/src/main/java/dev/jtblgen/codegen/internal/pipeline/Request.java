package dev.jtblgen.codegen.internal.pipeline;

import java.util.Map;

/** What the user asks of one compilation, besides its processor. */
public record Request(
    int optimizationLevel, Map<String, Integer> reflection, int threads, Trace trace) {}
