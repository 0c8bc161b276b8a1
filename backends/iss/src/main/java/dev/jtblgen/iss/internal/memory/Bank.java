package dev.jtblgen.iss.internal.memory;

/** Addresses that have memory. It can always be read. */
public record Bank(Range range, boolean isWritable, boolean isExecutable) {}
