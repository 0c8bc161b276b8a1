package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.Allocations;
import dev.jtblgen.verify.internal.machine.RegisterRoles;
import dev.jtblgen.verify.internal.machine.Target;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What all the patterns of one description share.
 *
 * @param ownPatterns the forms of each instruction's own {@code Pattern}, by the instruction's name
 */
record Context(
    Target target,
    RegisterRoles roles,
    Allocations allocations,
    Typings typings,
    Map<String, List<Rule<Result>>> ownPatterns) {

  /** A pattern for one choice of types. */
  record Instance(TypedTree tree, Result.Emit result) {}

  List<Rule<Result>> ownPatterns(Instruction instruction) {
    return ownPatterns.getOrDefault(instruction.name(), List.of());
  }

  /**
   * One instance of each pattern whose root passes a test, which is given its name or operation.
   */
  List<Instance> patternsFor(Predicate<String> isRoot) {
    return target.model().selection().orElseThrow().patterns().stream()
        .filter(
            rule ->
                isRoot.test(rule.match().rootOperation())
                    || isRoot.test(Nodes.nameOf(rule.match().shape())))
        .flatMap(this::firstInstance)
        .toList();
  }

  private Stream<Instance> firstInstance(Rule<Result> rule) {
    try {
      return typings.of(rule.match()).stream()
          .limit(1)
          .map(tree -> new Instance(tree, (Result.Emit) rule.result()));
    } catch (UndecidedException tooMany) {
      return Stream.empty();
    }
  }
}
