package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import java.util.List;

/**
 * A checked instruction.
 *
 * @param flags the names of its {@code InstructionFlag} constants
 */
public record Instruction(
    String name,
    Definition record,
    String assembly,
    OperandList operands,
    List<String> uses,
    List<String> defs,
    List<String> flags,
    int size,
    long targetFlags) {}
