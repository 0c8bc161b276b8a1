package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Hook;
import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.instruction.Operand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a typed source tree into the tests that a selector makes. */
final class MatchBuilder {
  private static final int NODE_COMPLEXITY = 3;
  private static final int CONSTANT_COMPLEXITY = 2;

  /**
   * Outranks any pattern that would match an increment as a plain address, which cannot be
   * selected.
   */
  private static final int INCREMENT_COMPLEXITY = 1000;

  private final Description description;
  private final TypeInference types;
  private final Map<Tree, List<String>> guards;
  private final Set<TypeInference.Variable> tested = new HashSet<>();
  private long complexity;

  /** {@code guards} has the further tests of {@link ImmediateGuards}, which add no complexity. */
  MatchBuilder(Description description, TypeInference types, Map<Tree, List<String>> guards) {
    this.guards = guards;
    this.description = description;
    this.types = types;
  }

  /** The score of the trees built so far. A pattern with a higher score is tried first. */
  long complexity() {
    return complexity;
  }

  Match build(Tree tree) {
    TypeInference.Variable type = types.of(tree);
    boolean needsTest = TypeInference.hasValue(tree) && type.isStated() && tested.add(type);
    if (tree.kind() == Tree.Kind.INTEGER) {
      types.requireFit(tree);
    }
    List<Code> predicates = new ArrayList<>();
    for (Definition fragment : tree.fragments()) {
      ImmediateTests.ofLeaf(description, fragment).ifPresent(predicates::add);
      for (String field : List.of("ImmediateCode", "PredicateCode")) {
        if (!fragment.getString(field).isBlank()) {
          predicates.add(new Code(description.names().of(fragment), JavaCode.of(fragment, field)));
        }
      }
    }
    complexity += complexityOf(tree) + (predicates.isEmpty() ? 0 : 1);
    List<String> tests = guards.getOrDefault(tree, List.of());
    if (!tests.isEmpty() && tree.kind() != Tree.Kind.COMPLEX) {
      predicates.add(new Code("Encodable", "return " + String.join(" && ", tests) + ";"));
    }
    return new Match(
        shapeOf(tree),
        tree.operands().stream().map(this::build).toList(),
        tree.names(),
        needsTest ? type.types() : List.of(),
        List.copyOf(predicates));
  }

  private static long complexityOf(Tree tree) {
    if (IncrementCheck.isIncrement(tree)) {
      return INCREMENT_COMPLEXITY;
    }
    return switch (tree.kind()) {
      case INTEGER -> NODE_COMPLEXITY + CONSTANT_COMPLEXITY;
      // The operands that the alternatives of a name give are no nodes, so they count for nothing.
      case NODE ->
          tree.nodeSignature().shape() instanceof Shape.Named named
              ? NODE_COMPLEXITY * (1L - named.choiceCount())
              : NODE_COMPLEXITY;
      case COMPLEX -> {
        long stated = tree.operator().getInt("Complexity");
        yield stated >= 0 ? stated : NODE_COMPLEXITY * tree.operator().getInt("NumOperands");
      }
      default -> 0;
    };
  }

  Shape shapeOf(Tree tree) {
    return switch (tree.kind()) {
      case INTEGER -> new Shape.Literal(tree.value());
      case NODE -> tree.nodeSignature().shape();
      case CONDITION -> condition(tree.operator());
      case TYPE -> new Shape.TypeOperand(tree.operator().name());
      case COMPLEX -> guarded(complexShape(tree.operator()), guards.getOrDefault(tree, List.of()));
      default -> new Shape.Anything();
    };
  }

  private Shape condition(Definition record) {
    Definition type = description.records().findClass("CondCode").orElseThrow();
    if (!record.span().file().equals(type.span().file())) {
      throw new DiagnosticException(
          record.error(
              "pattern", "no comparison has this condition; only those of the base library exist"));
    }
    return new Shape.Condition(record.name());
  }

  /** An address whose offset must also pass {@code tests}. */
  private Shape guarded(Shape address, List<String> tests) {
    if (tests.isEmpty()) {
      return address;
    }
    String more = " && " + String.join(" && ", tests);
    if (address instanceof Shape.BaseOffset mode) {
      Operand.Range own = OperandLimit.range(mode.least(), mode.most(), 1);
      return new Shape.TestedOffset(
          ImmediateTests.takes(description, own, "Imm") + more, mode.symbolBase());
    }
    Shape.TestedOffset mode = (Shape.TestedOffset) address;
    return new Shape.TestedOffset(mode.test() + more, mode.symbolBase());
  }

  private Shape complexShape(Definition record) {
    if (record.isSubclassOf("BasePlusOffset")) {
      return new Shape.TestedOffset(
          ImmediateTests.ofOffset(description, record), record.getBit("SymbolBase"));
    }
    if (record.isSubclassOf("BaseOffsetAddress")) {
      long least = record.getInt("LeastOffset");
      long most = record.getInt("MostOffset");
      if (least > 0 || most < 0) {
        throw new DiagnosticException(record.error("pattern", "the offsets must include 0"));
      }
      return new Shape.BaseOffset(least, most, record.getBit("SymbolBase"));
    }
    int count = partCount(record);
    if (record.getString("SelectFunc").isBlank()) {
      throw Description.error(
          record, "SelectFunc", "pattern", "a complex pattern needs the name of its hook");
    }
    return new Shape.Hooked(
        description.requireHook(Hook.Kind.SELECTOR, record.getString("SelectFunc"), count),
        count,
        record.getDefs("RootNodes").stream().map(root -> NodeSignature.of(root).shape()).toList());
  }

  /** How many operands a complex pattern gives. */
  static int partCount(Definition record) {
    long count = record.getInt("NumOperands");
    if (count < 1 || count > Byte.MAX_VALUE) {
      throw Description.error(
          record, "NumOperands", "pattern", "a complex pattern gives from 1 to 127 operands");
    }
    return (int) count;
  }
}
