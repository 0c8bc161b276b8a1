package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A pattern that passes an intrinsic's operands to one instruction, in their order.
 *
 * @param operands those of the call, without the last ones, which the alternatives of a name give
 */
public record IntrinsicRow(Shape.Named intrinsic, String opcode, List<Operand> operands) {
  private static final Shape CONSTANT = new Shape.Generic("CONSTANT");
  private static final Pattern ALTERNATIVES = Pattern.compile("\\{[^{}]*\\}");

  /** {@code isPassed} is false for an operand that is only tested. */
  public record Operand(Match leaf, boolean isPassed) {}

  /** The row that a pattern is, if it is one. */
  public static Optional<IntrinsicRow> of(Rule<?> rule) {
    Match root = rule.match();
    if (!(root.shape() instanceof Shape.Named named)
        || !(rule.result() instanceof Result.Emit emit && !emit.isStandard())
        || !root.predicates().isEmpty()
        || !rule.fixed().isEmpty()
        || root.types().size() > 1
        || !root.names().isEmpty()
        || rule.complexity() != (int) rule.complexity()) {
      return Optional.empty();
    }
    List<Operand> operands = new ArrayList<>();
    Set<String> variables = new HashSet<>();
    int passed = 0;
    for (Match leaf : root.operands()) {
      if (!isLeaf(leaf) || !leaf.names().stream().allMatch(variables::add)) {
        return Optional.empty();
      }
      List<Result> inputs = inputsFor(leaf);
      List<Result> rest = emit.inputs().subList(passed, emit.inputs().size());
      boolean isPassed = !inputs.isEmpty() && Collections.indexOfSubList(rest, inputs) == 0;
      passed += isPassed ? inputs.size() : 0;
      operands.add(new Operand(leaf, isPassed));
    }
    int given = operands.size() - named.choiceCount();
    return passed == emit.inputs().size()
            && given >= 0
            && operands.subList(given, operands.size()).stream().allMatch(IntrinsicRow::isChoice)
        ? Optional.of(new IntrinsicRow(named, emit.opcode(), operands.subList(0, given)))
        : Optional.empty();
  }

  private static boolean isLeaf(Match leaf) {
    Shape shape = leaf.shape();
    boolean isNumber = shape.equals(CONSTANT) || shape instanceof Shape.Literal;
    return leaf.names().size() <= 1
        && (shape instanceof Shape.Anything
            ? leaf.types().size() <= 1
            : shape instanceof Shape.BaseOffset
                ? leaf.types().isEmpty()
                : isNumber && leaf.types().size() == 1);
  }

  private static boolean isChoice(Operand operand) {
    Match leaf = operand.leaf();
    return operand.isPassed() && leaf.shape().equals(CONSTANT) && leaf.predicates().isEmpty();
  }

  private static List<Result> inputsFor(Match leaf) {
    if (leaf.names().isEmpty()) {
      return List.of();
    }
    String name = leaf.names().get(0);
    return leaf.shape() instanceof Shape.BaseOffset
        ? List.of(new Result.Part(name, 0), new Result.Part(name, 1))
        : List.of(new Result.Variable(name));
  }

  /** Only a row can match a name that has alternatives. */
  static void checkAlternatives(Rule<?> rule, List<Tree> trees, Site site) {
    for (int at = 0; at < trees.size(); at++) {
      Tree tree = trees.get(at);
      if (tree.kind() == Tree.Kind.NODE
          && tree.nodeSignature().shape() instanceof Shape.Named named
          && named.choiceCount() > 0) {
        if (ALTERNATIVES.matcher(named.name()).results().count() != named.choiceCount()) {
          throw site.error("intrinsic-name", "a { in '" + named.name() + "' is not closed");
        }
        if (at > 0 || named.isOverloaded() || of(rule).isEmpty()) {
          throw site.error(
              "intrinsic-name",
              "'%s' has alternatives, so it cannot be overloaded, and its pattern must pass its"
                      .formatted(named.name())
                  + " operands in order to one instruction, with an imm at the end for each {}");
        }
      }
    }
  }
}
