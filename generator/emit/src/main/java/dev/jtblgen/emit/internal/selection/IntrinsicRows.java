package dev.jtblgen.emit.internal.selection;

import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes a pattern as one row, if it passes an intrinsic's operands straight to an instruction. */
final class IntrinsicRows {
  private static final int NODE_COMPLEXITY = 3;
  private static final Shape CONSTANT = new Shape.Generic("CONSTANT");
  private static final int BYTES_FOR_A_ROW = 30;
  private static final int BYTES_FOR_A_PART = 11;

  private IntrinsicRows() {}

  static boolean fits(Rule<Result> rule) {
    Match root = rule.match();
    if (!(root.shape() instanceof Shape.Named named && !named.isOverloaded())
        || !(rule.result() instanceof Result.Emit emit && !emit.isStandard())
        || !isPlain(root)
        || !root.names().isEmpty()) {
      return false;
    }
    List<Result> inputs = new ArrayList<>();
    long complexity = NODE_COMPLEXITY;
    for (Match leaf : root.operands()) {
      if (!isPlain(leaf) || leaf.names().size() != 1) {
        return false;
      }
      String name = leaf.names().get(0);
      if (leaf.shape() instanceof Shape.BaseOffset && leaf.types().isEmpty()) {
        inputs.addAll(List.of(new Result.Part(name, 0), new Result.Part(name, 1)));
        complexity += 2 * NODE_COMPLEXITY;
      } else if (leaf.shape().equals(CONSTANT) && !leaf.types().isEmpty()) {
        inputs.add(new Result.Variable(name));
        complexity += NODE_COMPLEXITY;
      } else if (leaf.shape() instanceof Shape.Anything) {
        inputs.add(new Result.Variable(name));
      } else {
        return false;
      }
    }
    long variables = root.operands().stream().map(Match::names).distinct().count();
    return inputs.equals(emit.inputs())
        && variables == root.operands().size()
        && complexity == rule.complexity();
  }

  private static boolean isPlain(Match match) {
    return match.predicates().isEmpty() && match.types().size() <= 1;
  }

  /** The row of a rule that {@link #fits}, for a caller that has tested the intrinsic's name. */
  static Attempt row(Rule<Result> rule, RuleClass owner, TargetTypes types) {
    String opcode = ((Result.Emit) rule.result()).opcode();
    List<CodeBlock> arguments = new ArrayList<>();
    arguments.add(owner.availability(rule));
    arguments.add(CodeBlock.of("$T.$L", types.opcodeOf(opcode), opcode));
    arguments.add(value(rule.match(), owner));
    rule.match().operands().forEach(leaf -> arguments.add(leaf(leaf, owner)));
    return new Attempt(
        rule.name(),
        CodeBlock.of("row(root, $L)", CodeBlock.join(arguments, ", ")),
        BYTES_FOR_A_ROW + BYTES_FOR_A_PART * (rule.predicates().size() + arguments.size()));
  }

  private static CodeBlock leaf(Match leaf, RuleClass owner) {
    if (leaf.shape() instanceof Shape.BaseOffset mode) {
      return constant(
          owner,
          "ADDRESS",
          "Address",
          CodeBlock.of(
              "$L, $L, $L",
              JavaText.number(mode.least()),
              JavaText.number(mode.most()),
              mode.symbolBase()));
    }
    if (leaf.shape() instanceof Shape.Anything) {
      return value(leaf, owner);
    }
    String type = leaf.types().get(0);
    return constant(owner, "IMM_" + type, "Constant", RuntimeTypes.valueType(type));
  }

  private static CodeBlock value(Match match, RuleClass owner) {
    if (match.types().isEmpty()) {
      return constant(owner, "ANY", "Value", CodeBlock.of("null"));
    }
    String type = match.types().get(0);
    return constant(owner, type, "Value", RuntimeTypes.valueType(type));
  }

  private static CodeBlock constant(RuleClass owner, String name, String kind, CodeBlock argument) {
    return owner.constant(
        RuntimeTypes.PATTERN_LEAF,
        Identifiers.of(name.toUpperCase(Locale.ROOT)),
        CodeBlock.of("new $T($L)", RuntimeTypes.PATTERN_LEAF.nestedClass(kind), argument));
  }
}
