package dev.jtblgen.emit.internal.selection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.pattern.Code;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes the tests of one rule as a flat run of early exits, with the author's variable names. */
final class MatchWriter {
  private final RuleClass owner;
  private final MethodSpec.Builder method;
  private final Set<String> taken;
  private final Set<String> named = new HashSet<>();
  private final Map<String, CodeBlock> variables = new HashMap<>();
  private final Map<String, String> parts = new HashMap<>();

  /** The tests that will share the next line. */
  private final List<CodeBlock> failures = new ArrayList<>();

  /** What stands for the index of each operand of the root. */
  private final List<String> rootIndices;

  /**
   * Adds the tests of a rule, whose root operation the caller has dispatched on.
   *
   * @param commutes whether the method takes the places of the root's first two operands
   */
  MatchWriter(RuleClass owner, MethodSpec.Builder method, Rule<?> rule, boolean commutes) {
    this.owner = owner;
    this.method = method;
    this.taken = owner.reservedNames();
    this.rootIndices = commutes ? List.of(newLocal("left"), newLocal("right")) : List.of();
    rootIndices.forEach(name -> method.addParameter(int.class, name));
    owner.conditionsOf(rule).forEach(field -> require(CodeBlock.of("$L", field)));
    test(rule.match(), CodeBlock.of("root"), true);
    endLine();
  }

  /** The node that a variable of the pattern is bound to. */
  CodeBlock variable(String name) {
    return requireNonNull(variables.get(name));
  }

  /** One of the operands that a complex pattern gave. */
  CodeBlock part(String name, int index) {
    return CodeBlock.of("$L.get($L)", parts.get(name), index);
  }

  /** A name for a new local variable: {@code stem}, or that with a number. */
  String newLocal(String stem) {
    String base = Identifiers.member(stem);
    String name = base;
    for (int number = 2; !taken.add(name); number++) {
      name = base + number;
    }
    return name;
  }

  private void test(Match match, CodeBlock node, boolean isRoot) {
    for (String name : match.names()) {
      CodeBlock earlier = variables.putIfAbsent(name, node);
      if (earlier != null) {
        failures.add(CodeBlock.of("$L != $L", node, earlier));
      }
    }
    if (!(isRoot && match.shape() instanceof Shape.Generic)) {
      shapeTest(match.shape(), node).ifPresent(this::require);
    }
    if (match.shape() instanceof Shape.Named) {
      failures.add(CodeBlock.of("$L.operandCount() != $L", node, match.operands().size()));
    }
    if (!isRoot && (!match.operands().isEmpty() || match.shape() instanceof Shape.Named)) {
      require(CodeBlock.of("$L.canFoldInto(root)", node));
    }
    if (!match.types().isEmpty()) {
      require(
          CodeBlock.of(
              match.types().size() == 1 ? "$L.hasType($L)" : "$L.type().isOneOf($L)",
              node,
              JavaText.list(match.types().stream().map(owner::valueType).toList())));
    }
    List<CodeBlock> operands = declareOperands(match, node, isRoot ? rootIndices : List.of());
    for (int index = 0; index < operands.size(); index++) {
      test(match.operands().get(index), operands.get(index), false);
    }
    // After the operands, so that a predicate may rely on their shape.
    for (Code predicate : match.predicates()) {
      // On a line of its own, to which a mistake in the code can be traced.
      endLine();
      require(CodeBlock.of("($L)", owner.evaluate(predicate, TypeName.BOOLEAN, node)));
      endLine();
    }
    splitOperand(match, node);
  }

  /** Gives a variable to each operand that has a name or operands of its own. */
  private List<CodeBlock> declareOperands(Match match, CodeBlock node, List<String> indices) {
    List<CodeBlock> operands = new ArrayList<>();
    List<CodeBlock> declarations = new ArrayList<>();
    for (Match operand : match.operands()) {
      int at = operands.size();
      CodeBlock place =
          CodeBlock.of("$L.operand($L)", node, at < indices.size() ? indices.get(at) : at);
      Optional<String> name = operand.names().stream().filter(named::add).findFirst();
      if (name.isPresent() || !operand.operands().isEmpty()) {
        String local = newLocal(name.orElseGet(() -> stemOf(operand.shape())));
        declarations.add(CodeBlock.of("$L = $L", local, place));
        place = CodeBlock.of("$L", local);
      }
      operands.add(place);
    }
    if (!declarations.isEmpty()) {
      endLine();
      method.addStatement("$T $L", RuntimeTypes.NODE, JavaText.list(declarations));
    }
    return operands;
  }

  /** What to call a node that its author did not name. */
  static String stemOf(Shape shape) {
    return shape instanceof Shape.Generic generic ? camelCase(generic.operation()) : "node";
  }

  /** {@code SIGN_EXTEND} gives {@code SignExtend}. */
  static String camelCase(String constant) {
    return Arrays.stream(constant.toLowerCase(Locale.ROOT).split("_"))
        .map(Identifiers::type)
        .collect(joining())
        .replace("_", "");
  }

  private Optional<CodeBlock> shapeTest(Shape shape, CodeBlock node) {
    CodeBlock test = null;
    if (shape instanceof Shape.Generic generic) {
      test = isOperation(node, generic.operation());
    } else if (shape instanceof Shape.Named named) {
      test =
          CodeBlock.of(
              named.isOverloaded() ? "$L.isOverloadOf($L)" : "$L.isNamed($L)",
              node,
              JavaText.string(named.name()));
    } else if (shape instanceof Shape.Literal literal) {
      test = CodeBlock.of("$L.isConstant($L)", node, JavaText.number(literal.value()));
    } else if (shape instanceof Shape.Condition condition) {
      test =
          CodeBlock.of("$L.isCondition($T.$L)", node, RuntimeTypes.CONDITION, condition.constant());
    } else if (shape instanceof Shape.TypeOperand operand) {
      test = CodeBlock.of("$L.hasType($L)", node, owner.valueType(operand.type()));
    } else if (shape instanceof Shape.Hooked hooked && !hooked.roots().isEmpty()) {
      test =
          hooked.roots().stream()
              .flatMap(root -> shapeTest(root, node).stream())
              .collect(CodeBlock.joining("$W|| ", "(", ")"));
    }
    return Optional.ofNullable(test);
  }

  private static CodeBlock isOperation(CodeBlock node, String operation) {
    return CodeBlock.of("$L.is($T.$L)", node, RuntimeTypes.OPERATION, Identifiers.of(operation));
  }

  private void splitOperand(Match match, CodeBlock node) {
    CodeBlock split;
    if (match.shape() instanceof Shape.BaseOffset mode) {
      split =
          CodeBlock.of(
              "$T.baseOffset($L, $L, $L, $L)",
              RuntimeTypes.ADDRESSING_MODES,
              node,
              JavaText.number(mode.least()),
              JavaText.number(mode.most()),
              mode.symbolBase());
    } else if (match.shape() instanceof Shape.TestedOffset mode) {
      String offset = newLocal("offset");
      split =
          CodeBlock.of(
              "$T.baseOffset($L, $L -> $L, $L)",
              RuntimeTypes.ADDRESSING_MODES,
              node,
              offset,
              owner.userCode().copy(mode.test(), Map.of("Imm", CodeBlock.of("$L", offset))),
              mode.symbolBase());
    } else if (match.shape() instanceof Shape.Hooked hooked) {
      split = CodeBlock.of("hooks.$L($L)", hooked.hook(), node);
    } else {
      return;
    }
    endLine();
    String local = newLocal(match.names().stream().findFirst().orElse("operand") + "Parts");
    match.names().forEach(name -> parts.put(name, local));
    method.addStatement("$T $L =$W$L", RuntimeTypes.listOf(RuntimeTypes.SELECTION), local, split);
    if (match.shape() instanceof Shape.Hooked) {
      method.addStatement("if ($L.isEmpty()) return null", local);
    }
  }

  private void require(CodeBlock condition) {
    failures.add(CodeBlock.of("!$L", condition));
  }

  private void endLine() {
    if (!failures.isEmpty()) {
      method.addStatement("if ($L) return null", CodeBlock.join(failures, "$W|| "));
      failures.clear();
    }
  }
}
