package dev.jtblgen.codegen.internal.described;

/**
 * What is assumed of a frame while its function is compiled. From the stack pointer up, a frame has
 * outgoing arguments, spill slots, locals, more spill slots, saved registers, and the registers of
 * variadic arguments.
 *
 * @param outgoing the bytes for the arguments that calls pass on the stack
 * @param spills the bytes for the spill slots below the locals, where offsets are short
 * @param size the bytes of the whole frame, or more; it matters only to incoming arguments
 * @param alignment that of the locals, if it is more than the stack's; otherwise 0
 * @param scratchCount how many registers are set aside for computing long offsets
 * @param isAddressed whether the function is known to reach into its frame
 */
record FramePlan(
    long outgoing, long spills, long size, long alignment, int scratchCount, boolean isAddressed) {
  static final FramePlan SMALLEST = new FramePlan(0, 0, 0, 0, 0, false);
}
