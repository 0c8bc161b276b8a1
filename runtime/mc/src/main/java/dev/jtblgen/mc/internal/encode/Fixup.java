package dev.jtblgen.mc.internal.encode;

import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.internal.table.Form;

/**
 * A field of an instruction that is left to the linker.
 *
 * @param address where the instruction starts in its section
 * @param source which operand of the statement the value came from
 */
public record Fixup(
    long address,
    Form form,
    Form.Stored place,
    MachineInstruction instruction,
    RelocatableValue value,
    int source) {}
