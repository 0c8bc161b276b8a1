package dev.jtblgen.model.internal;

import dev.jtblgen.model.internal.assembly.AssemblyModel;
import dev.jtblgen.model.internal.backend.BackEndModel;
import dev.jtblgen.model.internal.behaviour.BehaviourModel;
import dev.jtblgen.model.internal.board.BoardModel;
import dev.jtblgen.model.internal.call.CallModel;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.machine.TargetProperties;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import java.util.List;
import java.util.Optional;

/**
 * An immutable, checked target. A part is present if it was asked for.
 *
 * @param name what the names of generated classes start with
 * @param codeIsJava whether code in the description is Java; if not, hooks are optional
 * @param hasAssemblyHooks whether the hooks interface extends {@code AssemblyHooks}
 */
public record TargetModel(
    String name,
    boolean codeIsJava,
    boolean hasAssemblyHooks,
    Optional<SubtargetModel> subtarget,
    Optional<RegisterModel> registers,
    Optional<InstructionModel> instructions,
    List<AsmWriterModel> writers,
    Optional<AssemblyModel> assembly,
    Optional<CallModel> calls,
    Optional<SelectionModel> selection,
    Optional<MachineModel> machine,
    Optional<BoardModel> board,
    Optional<BehaviourModel> behaviours,
    Optional<BackEndModel> backEnd,
    Optional<TargetProperties> properties,
    List<Hook> hooks) {}
