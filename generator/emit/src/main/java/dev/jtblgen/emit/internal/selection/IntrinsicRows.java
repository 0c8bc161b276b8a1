package dev.jtblgen.emit.internal.selection;

import com.palantir.javapoet.CodeBlock;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.pattern.Code;
import dev.jtblgen.model.internal.pattern.IntrinsicRow;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes the one line of an {@link IntrinsicRow}. */
final class IntrinsicRows {
  private static final int BYTES_FOR_A_ROW = 36;
  private static final int BYTES_FOR_A_PART = 16;

  /** Fewer equal operands than this are written out. */
  private static final int LEAST_RUN = 3;

  private IntrinsicRows() {}

  /**
   * Tries a row. A name with alternatives is tested here.
   *
   * @param isNameKnown whether the caller has tested any other name
   */
  static Attempt attempt(
      Rule<Result> rule,
      IntrinsicRow row,
      boolean isNameKnown,
      RuleClass owner,
      TargetTypes types) {
    List<CodeBlock> arguments = new ArrayList<>();
    List<CodeBlock> conditions = new ArrayList<>();
    CodeBlock name = JavaText.string(row.intrinsic().name());
    if (row.intrinsic().choiceCount() > 0) {
      arguments.add(name);
    } else if (!isNameKnown) {
      String test = row.intrinsic().isOverloaded() ? "isOverloadOf" : "isNamed";
      conditions.add(CodeBlock.of("root.$L($L)", test, name));
    }
    owner.conditionsOf(rule).forEach(field -> conditions.add(CodeBlock.of("$L", field)));
    List<String> leaves = new ArrayList<>();
    for (IntrinsicRow.Operand operand : row.operands()) {
      CodeBlock leaf = leaf(operand.leaf(), owner);
      for (Code predicate : operand.leaf().predicates()) {
        conditions.add(
            CodeBlock.of("$L(root, $L)", owner.operandTest(leaf, predicate), leaves.size()));
      }
      leaves.add(leaf + (operand.isPassed() ? "" : ".unused()"));
    }
    arguments.add(conditions.isEmpty() ? CodeBlock.of("true") : CodeBlock.join(conditions, " && "));
    arguments.add(CodeBlock.of("$L", rule.complexity()));
    arguments.add(types.opcodeConstant(row.opcode()));
    arguments.add(value(rule.match(), owner));
    inRuns(leaves).forEach(run -> arguments.add(CodeBlock.of("$L", run)));
    return new Attempt(
        rule.name(),
        CodeBlock.of("row(root, $L)", CodeBlock.join(arguments, ", ")),
        BYTES_FOR_A_ROW + BYTES_FOR_A_PART * (conditions.size() + arguments.size() - 3));
  }

  private static List<String> inRuns(List<String> leaves) {
    List<String> runs = new ArrayList<>();
    int start = 0;
    while (start < leaves.size()) {
      int end = start + 1;
      while (end < leaves.size() && leaves.get(end).equals(leaves.get(start))) {
        end++;
      }
      if (end - start < LEAST_RUN) {
        runs.addAll(leaves.subList(start, end));
      } else {
        runs.add(leaves.get(start) + ".times(" + (end - start) + ")");
      }
      start = end;
    }
    return runs;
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
    CodeBlock any = constant(owner, "IMM_" + type, "Constant", RuntimeTypes.valueType(type));
    return leaf.shape() instanceof Shape.Literal literal
        ? CodeBlock.of("$L.of($L)", any, JavaText.number(literal.value()))
        : any;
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
