package dev.jtblgen.iss;

/** Stops a run after an instruction that loads or stores any of {@code size} bytes. */
public record Watchpoint(int space, long address, long size, boolean onRead, boolean onWrite) {}
