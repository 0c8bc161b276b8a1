package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.mc.register.Register;

/**
 * What a debugger needs to know of a finished frame.
 *
 * @param body the state between the prologue and an epilogue
 * @param base with the stack's bias added, the address that the offsets of locals start from
 * @param alignment what that address is first rounded up to, or 0
 */
public record FrameSummary(FrameState body, Register base, long alignment) {}
