package dev.jtblgen.ir;

/**
 * Where in the source program an instruction came from, as its {@code !dbg} says. Copies of one
 * statement, such as inlining and unrolling make, have equal locations.
 *
 * @param file the name of the source file; empty if the debug information gives none
 * @param line counted from 1
 * @param column counted from 1, or 0 if it is not known
 */
public record DebugLocation(String file, long line, long column) {}
