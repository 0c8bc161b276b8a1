package dev.jtblgen.verify.internal.machine;

import java.util.Map;

/**
 * One way in which the allocator may give registers to an instruction.
 *
 * @param registers by the index of the operand
 * @param remark what sets this apart from the plain choice, in which all differ; or empty
 */
public record Allocation(String opcode, Map<Integer, String> registers, String remark) {}
