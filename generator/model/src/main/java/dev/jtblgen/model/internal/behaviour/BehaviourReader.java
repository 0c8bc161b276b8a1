package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.machine.MachineModel;
import dev.jtblgen.model.internal.register.RegisterModel;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the state of a {@code Machine}, and the behaviour and the cost of each instruction. */
public final class BehaviourReader {
  private static final int MOST_CYCLES = 1_000_000;

  private final Processor processor;
  private final Map<Definition, Definition> costs;

  /** A fault in a fragment is reported for its first user only. */
  private final Set<Diagnostic> reported = new HashSet<>();

  private BehaviourReader(Processor processor) {
    this.processor = processor;
    this.costs = processor.library.bySubject("CyclesOf", "Subjects");
  }

  public static BehaviourModel read(
      Description description,
      Definition target,
      MachineModel machine,
      RegisterModel registers,
      InstructionModel instructions) {
    Processor processor =
        new Processor(description, target, machine, registers, instructions.instructions());
    processor.meanings.checkCases();
    BehaviourReader reader = new BehaviourReader(processor);
    reader.reported.addAll(description.diagnostics());
    reader.checkOwners();
    List<BehaviourModel.Row> rows =
        instructions.instructions().stream().flatMap(it -> reader.row(it).stream()).toList();
    return new BehaviourModel(processor.state, processor.meanings.texts(), rows);
  }

  private void checkOwners() {
    for (String className : List.of("Behaviour", "Cycles")) {
      for (Definition record : processor.library.all(className)) {
        if (!record.isSubclassOf("Instruction") && !record.isSubclassOf("CyclesOf")) {
          processor.description.report(
              record.error(
                  Scope.TAG,
                  "only an instruction derives from %1$s; a record of its own is a %1$sOf"
                      .formatted(className)));
        }
      }
    }
  }

  private Optional<BehaviourModel.Row> row(Instruction instruction) {
    Definition record = instruction.record();
    try {
      Instructions.Outcome outcome = processor.instructions.of(instruction);
      Definition cost = costs.getOrDefault(record, record);
      return Optional.of(
          new BehaviourModel.Row(
              instruction.name(),
              outcome.steps().map(it -> it.steps().stream().map(Expr::toString).toList()),
              processor.instructions.isFromPattern(instruction),
              outcome.whyUnknown(),
              cycles(cost, "Cycles"),
              cycles(cost, "CyclesIfTaken")));
    } catch (DiagnosticException fault) {
      Diagnostic diagnostic = fault.diagnostic();
      if (reported.add(diagnostic)) {
        boolean isThere = diagnostic.span().filter(it -> isIn(it, record)).isPresent();
        processor.description.report(
            isThere
                ? diagnostic
                : diagnostic.withNote(record.span(), "in what '" + record.name() + "' does"));
      }
      return Optional.empty();
    }
  }

  private static boolean isIn(Span place, Definition record) {
    return place.equals(record.span())
        || record.parentSpans().stream()
            .anyMatch(
                it ->
                    it.file().equals(place.file())
                        && it.start() <= place.start()
                        && place.end() <= it.end());
  }

  private int cycles(Definition record, String field) {
    long cycles = processor.library.is(record, "Cycles") ? record.getInt(field) : 1;
    if (cycles < 0 || cycles > MOST_CYCLES) {
      throw Description.error(
          record, field, Scope.TAG, "an instruction takes from 0 to " + MOST_CYCLES + " cycles");
    }
    return (int) cycles;
  }
}
