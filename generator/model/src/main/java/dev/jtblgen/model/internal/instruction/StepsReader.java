package dev.jtblgen.model.internal.instruction;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Gives each instruction that has {@code Steps} its steps and its size. */
final class StepsReader {

  private final StepChecker checker;
  private final ComputedSources computed;
  private final Map<Definition, Instruction> finished = new HashMap<>();
  private final Set<String> inProgress = new LinkedHashSet<>();

  private StepsReader(Description description, List<Instruction> instructions) {

    this.checker = new StepChecker(description, instructions);
    this.computed = new ComputedSources(description, checker);
  }

  static List<Instruction> read(Description description, List<Instruction> instructions) {
    StepsReader reader = new StepsReader(description, instructions);
    List<Instruction> all = new ArrayList<>();
    for (Instruction instruction : instructions) {
      try {
        reader.inProgress.clear();
        all.add(reader.finish(instruction));
      } catch (DiagnosticException fault) {
        description.report(fault.diagnostic());
        all.add(instruction);
      }
    }
    return List.copyOf(all);
  }

  /**
   * The field that has the steps, or an empty string. A {@code PseudoInstExpansion} with no text
   * counts as one step, since it would otherwise print nothing.
   */
  private String fieldOf(Instruction owner) {
    if (owner.record().isSubclassOf("Steps")) {
      return "Steps";
    }
    return owner.record().isSubclassOf("PseudoInstExpansion") && owner.assembly().isEmpty()
        ? "ResultInst"
        : "";
  }

  private Instruction finish(Instruction owner) {
    Definition record = owner.record();
    String field = fieldOf(owner);
    if (field.isEmpty() || finished.containsKey(record)) {
      return finished.getOrDefault(record, owner);
    }
    Function<String, DiagnosticException> error =
        message -> Description.error(record, field, "steps", message);
    if (!inProgress.add(owner.name())) {
      throw error.apply(
          "an instruction stands for itself: "
              + String.join(" -> ", inProgress)
              + " -> "
              + owner.name());
    }
    List<PseudoStep> steps = new ArrayList<>();
    long size = 0;
    for (Value.Dag dag :
        field.equals("Steps") ? record.getDags(field) : List.of(record.getDag(field))) {
      Instruction target = checker.target(dag, error);
      List<PseudoStep.Source> sources = new ArrayList<>();
      dag.arguments().forEach(argument -> sources.addAll(sources(argument, owner, error)));
      steps.add(checker.check(target, sources, owner.operands().flat(), error));
      size += finish(target).size();
    }
    if (steps.isEmpty() || size != (int) size) {
      throw error.apply(
          steps.isEmpty() ? "there must be at least one step" : "there are too many steps");
    }
    inProgress.remove(owner.name());
    finished.put(record, owner.withSteps(List.copyOf(steps), (int) size));
    return finish(owner);
  }

  private List<PseudoStep.Source> sources(
      Value.Argument argument, Instruction owner, Function<String, DiagnosticException> error) {
    if (argument.value() instanceof Value.Dag dag && ComputedSources.isComputed(dag)) {
      List<PseudoStep.Source> operands = new ArrayList<>();
      dag.arguments().forEach(each -> operands.addAll(sources(each, owner, error)));
      return List.of(computed.read(dag.operatorDef().orElseThrow(), operands, owner, error));
    }
    if (argument.name().isEmpty()) {
      return List.of(checker.fixed(argument.value(), error));
    }
    OperandList.Group group =
        owner.operands().require(argument.name().get(), owner.record(), fieldOf(owner));
    return IntStream.range(group.first(), group.first() + group.count())
        .<PseudoStep.Source>mapToObj(PseudoStep.Copied::new)
        .toList();
  }
}
