package dev.jtblgen.mc.register;

/**
 * The bits of a register that a sub-register index names.
 *
 * @param bits how many, or -1 if that varies
 * @param offset the lowest, or -1 if that varies
 */
public record BitRange(int bits, int offset) {}
