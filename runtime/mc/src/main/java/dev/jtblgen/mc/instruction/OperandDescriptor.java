package dev.jtblgen.mc.instruction;

import java.util.OptionalInt;

/**
 * One operand of an instruction.
 *
 * @param name its name; a part of a compound operand is {@code whole.part}
 * @param type what may stand in it
 * @param tiedTo for an input, the index of the output that must have the same register
 * @param isEarlyClobber for an output, whether it is written before all inputs are read
 */
public record OperandDescriptor(
    String name, OperandType type, OptionalInt tiedTo, boolean isEarlyClobber) {}
