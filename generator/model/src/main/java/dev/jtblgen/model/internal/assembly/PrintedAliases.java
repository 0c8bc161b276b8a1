package dev.jtblgen.model.internal.assembly;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.instruction.AsmWriterModel;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides which aliases the writer that llvm-tblgen generates would print. */
final class PrintedAliases {
  /** An alias, and how the writer would print it. */
  record Alias(Instruction rule, AsmWriterModel.Syntax syntax) {}

  private final Map<String, Long> blanksByOpcode = new HashMap<>();
  private final boolean testsFeatures;

  PrintedAliases(Definition target, AsmWriterModel writer) {
    writer.instructions().forEach(each -> blanksByOpcode.put(each.opcode(), blanks(each)));
    testsFeatures = target.getDefs("AssemblyWriters").get(0).getInt("PassSubtarget") != 0;
  }

  /**
   * Whether the writer tests an alias's predicates. If not, it prints an alias even where the
   * assembler would refuse it.
   */
  boolean testsFeatures() {
    return testsFeatures;
  }

  /**
   * The records of the aliases that have a priority, no more operands than their instruction, and
   * conditions that no other such alias has.
   */
  Set<Definition> among(List<Alias> aliases) {
    return aliases.stream()
        .filter(it -> it.rule().record().getInt("EmitPriority") > 0)
        .filter(it -> blanks(it.syntax()) <= blanksByOpcode.getOrDefault(opcodeOf(it.rule()), 0L))
        .map(Alias::rule)
        .collect(groupingBy(this::conditions))
        .values()
        .stream()
        .filter(alike -> alike.size() == 1)
        .map(alike -> alike.get(0).record())
        .collect(toSet());
  }

  private static String opcodeOf(Instruction alias) {
    return alias.steps().get(0).opcode();
  }

  /** llvm-tblgen counts operands by the spaces and tabs. */
  private static long blanks(AsmWriterModel.Syntax syntax) {
    long count = 0;
    for (AsmWriterModel.Piece piece : syntax.pieces()) {
      if (piece instanceof AsmWriterModel.Piece.Text text) {
        count += text.text().chars().filter(it -> it == ' ' || it == '\t').count();
      }
    }
    return count;
  }

  /** What llvm-tblgen's writer tests before it prints an alias, in the order of the tests. */
  private List<Object> conditions(Instruction alias) {
    List<Object> conditions = new ArrayList<>(List.of(opcodeOf(alias)));
    List<PseudoStep.Source> sources = alias.steps().get(0).sources();
    for (int place = 0; place < sources.size(); place++) {
      if (!(sources.get(place) instanceof PseudoStep.Copied copied)) {
        conditions.add(sources.get(place));
        continue;
      }
      Operand operand = alias.operands().flat().get(copied.operand());
      int first = sources.indexOf(copied);
      if (operand.kind() instanceof Operand.Kind.InClass in) {
        conditions.add(first < place ? first : in.registerClass());
      } else {
        boolean isTested = operand.type().findString("MCOperandPredicate").isPresent();
        conditions.add(isTested ? operand.type() : "");
      }
    }
    for (Definition predicate : alias.record().getDefs("Predicates")) {
      if (testsFeatures && predicate.getBit("AssemblerMatcherPredicate")) {
        Value.Dag test = predicate.getDag("AssemblerCondDag");
        if (test.operator().toString().equals("all_of")) {
          test.arguments().forEach(each -> conditions.add(each.value().toString()));
        } else {
          conditions.add(test.toString());
        }
      }
    }
    return conditions;
  }
}
