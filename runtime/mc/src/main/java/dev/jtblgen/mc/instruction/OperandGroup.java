package dev.jtblgen.mc.instruction;

/**
 * A name that an {@code AsmString} may refer to: an operand as the description lists it, or a part
 * of a compound operand.
 *
 * @param typeName the register class or {@code Operand} record that it is declared with
 * @param first the index of its first flat operand
 */
public record OperandGroup(String name, String typeName, int first) {}
