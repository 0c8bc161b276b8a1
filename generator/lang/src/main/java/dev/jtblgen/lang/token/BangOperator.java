package dev.jtblgen.lang.token;

/**
 * How a bang operator is written.
 *
 * @param spelling the name with its exclamation mark
 * @param fewestOperands the fewest operands that it takes
 * @param mostOperands the most operands, or {@link Integer#MAX_VALUE} for any number
 * @param needsType whether {@code <type>} must follow the name
 */
public record BangOperator(
    String spelling, int fewestOperands, int mostOperands, boolean needsType) {}
