package dev.jtblgen.codegen.internal.coverage;

import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.TargetTables;
import java.util.List;
import java.util.Optional;

/**
 * A subtarget to examine.
 *
 * @param machine its {@code Machine} record, if it has one
 * @param compiler its code generator, if that needs no hand-written code
 * @param resourceKinds the kinds of buffer that its patterns ask an access to go through
 */
public record Subject(
    TargetTables tables,
    Optional<MachineDescription> machine,
    Optional<TargetMachine> compiler,
    List<String> resourceKinds) {}
