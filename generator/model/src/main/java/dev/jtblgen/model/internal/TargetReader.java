package dev.jtblgen.model.internal;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.assembly.AssemblyModel;
import dev.jtblgen.model.internal.assembly.AssemblyReader;
import dev.jtblgen.model.internal.backend.BackEndReader;
import dev.jtblgen.model.internal.behaviour.BehaviourReader;
import dev.jtblgen.model.internal.board.BoardReader;
import dev.jtblgen.model.internal.call.CallModel;
import dev.jtblgen.model.internal.call.CallReader;
import dev.jtblgen.model.internal.common.BaseLibrary;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.InstructionReader;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.machine.MachineReader;
import dev.jtblgen.model.internal.machine.TargetProperties;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.SelectionReader;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.register.RegisterReader;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import dev.jtblgen.model.internal.subtarget.SubtargetReader;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads a whole target, or as much of it as is asked for. */
public final class TargetReader {
  /** What can be read without the rest, so that a fault elsewhere does not stand in the way. */
  public enum Part {
    SUBTARGET,
    REGISTERS,
    INSTRUCTIONS,
    /** Everything that has hooks, since one interface holds them all. */
    EVERYTHING,
    /** With {@link #EVERYTHING}, also the expansions of the bundled library. */
    STANDARD_EXPANSIONS
  }

  /** The target, unless one of the diagnostics is an error. */
  public record Outcome(Optional<TargetModel> target, List<Diagnostic> diagnostics) {
    /** The diagnostics, less the notes on what the assembler's table lacks. */
    public List<Diagnostic> problems() {
      return diagnostics.stream().filter(it -> !it.tag().equals(Description.LEFT_OUT)).toList();
    }
  }

  private TargetReader() {}

  /** Reads {@code parts}. {@code root} is where a fault of the whole description is placed. */
  public static Outcome read(RecordSet records, Span root, Set<Part> parts) {
    Definition record;
    try {
      record = targetRecord(records, root);
    } catch (DiagnosticException fault) {
      return new Outcome(Optional.empty(), List.of(fault.diagnostic()));
    }
    Description description = new Description(records, record);
    try {
      TargetModel target = read(description, record, parts);
      if (!description.hasErrors()) {
        return new Outcome(Optional.of(target), description.diagnostics());
      }
    } catch (DiagnosticException fault) {
      description.report(fault.diagnostic());
    }
    return new Outcome(Optional.empty(), description.diagnostics());
  }

  private static TargetModel read(Description description, Definition target, Set<Part> parts) {
    boolean everything = parts.contains(Part.EVERYTHING);
    RegisterReader registerReader = new RegisterReader(description);
    Optional<SubtargetModel> subtarget =
        when(everything || parts.contains(Part.SUBTARGET), () -> SubtargetReader.read(description));
    Optional<RegisterModel> registers =
        when(everything || parts.contains(Part.REGISTERS), registerReader::read);
    Optional<InstructionModel> instructions =
        when(
            everything || parts.contains(Part.INSTRUCTIONS),
            () -> InstructionReader.read(description));
    instructions.ifPresent(all -> InstructionLint.check(description, all, registerReader));
    // Patterns name classes and instructions, so a fault in those would be reported again.
    boolean isSound = !description.hasErrors();
    boolean codeIsJava = description.library().codeIsJava();
    boolean withCode = everything && codeIsJava;
    List<AsmWriterModel> writers =
        everything
            ? AsmWriterModel.read(description, target, instructions.orElseThrow())
            : List.of();
    Optional<AssemblyModel> assembly =
        everything && isSound
            ? AssemblyReader.read(
                description, target, registers.orElseThrow(), instructions.orElseThrow(), writers)
            : Optional.empty();
    Optional<CallModel> calls = when(withCode, () -> CallReader.read(description, registerReader));
    boolean omitsStandard =
        !parts.contains(Part.STANDARD_EXPANSIONS) && BaseLibrary.isBundled(description.records());
    Optional<SelectionModel> selection =
        when(
            withCode && isSound,
            () ->
                SelectionReader.read(
                    description,
                    registers.orElseThrow(),
                    instructions.orElseThrow(),
                    omitsStandard));
    Optional<MachineModel> machine =
        selection.flatMap(
            patterns ->
                MachineReader.read(
                    description,
                    registers.orElseThrow(),
                    instructions.orElseThrow(),
                    calls.orElseThrow(),
                    patterns));
    return new TargetModel(
        description.targetName(),
        codeIsJava,
        (assembly.isPresent() || !codeIsJava) && !description.hidesAssemblyHooks(),
        subtarget,
        registers,
        instructions,
        writers,
        assembly,
        calls,
        selection,
        machine,
        machine.map(it -> BoardReader.read(description, instructions.orElseThrow(), it)),
        machine
            .filter(it -> !description.hasErrors())
            .map(
                it ->
                    BehaviourReader.read(
                        description,
                        target,
                        it,
                        registers.orElseThrow(),
                        instructions.orElseThrow())),
        selection.flatMap(patterns -> BackEndReader.read(description)),
        selection.map(
            it -> TargetProperties.read(description, registers.orElseThrow(), machine, it)),
        description.hooks());
  }

  private static <T> Optional<T> when(boolean isWanted, Supplier<T> reader) {
    return isWanted ? Optional.of(reader.get()) : Optional.empty();
  }

  private static Definition targetRecord(RecordSet records, Span root) {
    List<Definition> targets =
        records.derivedFrom("Target").stream().sorted(Definition.DEFINITION_ORDER).toList();
    if (targets.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(
              "no-target",
              root,
              "the description has no Target; include \"llvm/Target/Target.td\" and add"
                  + " 'def MyTarget : Target;'"));
    }
    if (targets.size() > 1) {
      throw new DiagnosticException(
          targets
              .get(1)
              .error("two-targets", "a description has only one Target")
              .withNote(targets.get(0).span(), "the first is here"));
    }
    return targets.get(0);
  }
}
