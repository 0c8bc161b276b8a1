package dev.jtblgen.mc.internal.assemble;

/** An error or a warning, between two offsets of the source. */
public record Problem(boolean isError, int start, int end, String message) {}
