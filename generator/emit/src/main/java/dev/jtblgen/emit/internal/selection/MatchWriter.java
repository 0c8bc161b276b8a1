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
  private final Map<String, CodeBlock> variables = new HashMap<>();
  private final Map<String, String> parts = new HashMap<>();

  /** The tests of one node share a line. */
  private final List<CodeBlock> failures = new ArrayList<>();

  /** Adds the tests of a rule, whose root operation the caller has dispatched on. */
  MatchWriter(RuleClass owner, MethodSpec.Builder method, Rule<?> rule) {
    this.owner = owner;
    this.method = method;
    this.taken = owner.reservedNames();
    owner.conditionsOf(rule).forEach(field -> require(CodeBlock.of("$L", field)));
    test(rule.match(), CodeBlock.of("root"), true);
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

  private void test(Match match, CodeBlock place, boolean isRoot) {
    CodeBlock node = isRoot ? place : declare(match, place);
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
    endLine();
    for (int index = 0; index < match.operands().size(); index++) {
      test(match.operands().get(index), CodeBlock.of("$L.operand($L)", node, index), false);
    }
    // After the operands, so that a predicate may rely on their shape.
    for (Code predicate : match.predicates()) {
      require(CodeBlock.of("($L)", owner.evaluate(predicate, TypeName.BOOLEAN, node)));
      endLine();
    }
    splitOperand(match, node);
  }

  private CodeBlock declare(Match match, CodeBlock place) {
    Optional<String> name =
        match.names().stream().filter(each -> !variables.containsKey(each)).findFirst();
    if (name.isEmpty() && match.operands().isEmpty()) {
      return place;
    }
    String local = newLocal(name.orElseGet(() -> stemOf(match.shape())));
    method.addStatement("$T $L = $L", RuntimeTypes.NODE, local, place);
    return CodeBlock.of("$L", local);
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
    } else if (match.shape() instanceof Shape.Hooked hooked) {
      split = CodeBlock.of("hooks.$L($L)", hooked.hook(), node);
    } else {
      return;
    }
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
