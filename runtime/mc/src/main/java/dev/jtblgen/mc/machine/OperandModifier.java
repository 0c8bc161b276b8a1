package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.register.NameIndex;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How inline assembly writes an operand after a letter. In each text, {@code $x} stands for the
 * operand itself.
 *
 * @param register the text for a register
 * @param constant the text for a symbol, or for a number other than 0
 * @param zero the text for the number 0
 * @param memory the text for memory
 * @param names how a register is written; null for its usual name
 * @param value the number that is written for a constant
 * @param firstBit where the part that is meant starts
 * @param width the bits of that part, or 0 for the whole operand
 */
public record OperandModifier(
    String register,
    String constant,
    String zero,
    String memory,
    @Nullable NameIndex names,
    LongUnaryOperator value,
    int firstBit,
    int width) {}
