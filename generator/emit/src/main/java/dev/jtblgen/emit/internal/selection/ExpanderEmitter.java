package dev.jtblgen.emit.internal.selection;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.pattern.Replacement;
import dev.jtblgen.model.internal.pattern.Replacement.Typing;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the expander: a list of rules for each operation, and a method for each rule. */
public final class ExpanderEmitter {
  private static final String HOW_TO_READ =
      " Each rule is listed with its complexity and its cost. A method returns null if its rule does"
          + " not match.";

  private final RuleClass owner;
  private final MethodSpec.Builder method;
  private final MatchWriter match;
  private final Map<Replacement, CodeBlock> locals = new HashMap<>();

  private ExpanderEmitter(RuleClass owner, Rule<Replacement> rule) {
    this.owner = owner;
    this.method =
        owner
            .method(methodOf(rule), rule, RuntimeTypes.NODE)
            .addParameter(RuntimeTypes.NODE_FACTORY, "graph");
    this.match = new MatchWriter(owner, method, rule, false);
    method.addStatement("return $L", expression(rule.result()));
  }

  public static TypeSpec emit(SelectionModel model, TargetTypes types, UserCode userCode) {
    TypeSpec.Builder type =
        Members.hiddenClass(
            types.expander(),
            "Rewrites what " + types.target() + " has no pattern for." + HOW_TO_READ);
    RuleClass owner = new RuleClass(type, userCode);
    owner.bind(types, model.predicates(), model.expansions());
    return finish(type, owner, model.expansions());
  }

  /** The class of the runtime that holds the base library's expansions, which need no subtarget. */
  public static TypeSpec emitStandard(List<Rule<Replacement>> expansions, UserCode userCode) {
    TypeSpec.Builder type =
        Members.finalClass(
                RuntimeTypes.STANDARD_EXPANDER,
                "The expansions that every target has." + HOW_TO_READ)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("For generated code.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .build());
    return finish(type, new RuleClass(type, userCode), expansions);
  }

  private static TypeSpec finish(
      TypeSpec.Builder type, RuleClass owner, List<Rule<Replacement>> expansions) {
    type.addSuperinterface(RuntimeTypes.EXPANDER);
    MethodSpec.Builder rulesFor =
        Members.override("rulesFor", RuntimeTypes.listOf(RuntimeTypes.EXPANDER.nestedClass("Rule")))
            .addParameter(RuntimeTypes.OPERATION, "operation")
            .addCode("return switch (operation) {\n$>");
    RuleClass.byRoot(expansions)
        .forEach(
            (operation, rules) ->
                rulesFor.addStatement(
                    "case $L -> $T.of($L)",
                    Identifiers.of(operation),
                    List.class,
                    rules.stream().map(ExpanderEmitter::ranked).collect(CodeBlock.joining(","))));
    type.addMethod(
        rulesFor.addStatement("default -> $T.of()", List.class).addCode("$<};\n").build());
    expansions.forEach(it -> type.addMethod(new ExpanderEmitter(owner, it).method.build()));
    return owner.build();
  }

  private static CodeBlock ranked(Rule<Replacement> rule) {
    return CodeBlock.of(
        "\nnew $T(this::$L, $L, $L)",
        RuntimeTypes.EXPANDER.nestedClass("Ranked"),
        methodOf(rule),
        JavaText.number(rule.complexity()),
        rule.cost());
  }

  private static String methodOf(Rule<Replacement> rule) {
    return "expand" + rule.name();
  }

  /** An operand: a leaf in place, and anything else through a variable that equal trees share. */
  private CodeBlock operand(Replacement tree) {
    if (!(tree instanceof Replacement.Build build) || build.operands().isEmpty()) {
      return expression(tree);
    }
    CodeBlock local = locals.get(tree);
    if (local == null) {
      CodeBlock value = expression(tree);
      local = CodeBlock.of("$L", match.newLocal(MatchWriter.stemOf(build.shape())));
      method.addStatement("$T $L = $L", RuntimeTypes.NODE, local, value);
      locals.put(tree, local);
    }
    return local;
  }

  private CodeBlock expression(Replacement tree) {
    if (tree instanceof Replacement.Variable variable) {
      return match.variable(variable.name());
    }
    if (tree instanceof Replacement.Computed computed) {
      CodeBlock type = typeOf(computed.type());
      Map<String, CodeBlock> width = Map.of("Width", CodeBlock.of("$L.bits()", type));
      return constant(type, owner.userCode().copy(computed.expression(), width));
    }
    Replacement.Build build = (Replacement.Build) tree;
    if (build.shape() instanceof Shape.Literal literal) {
      return constant(typeOf(build.type()), JavaText.number(literal.value()));
    }
    if (build.shape() instanceof Shape.Condition condition) {
      return CodeBlock.of("graph.condition($T.$L)", RuntimeTypes.CONDITION, condition.constant());
    }
    if (build.shape() instanceof Shape.TypeOperand operand) {
      return CodeBlock.of("graph.valueType($L)", owner.valueType(operand.type()));
    }
    List<CodeBlock> arguments = new ArrayList<>(List.of(typeOf(build.type())));
    build.operands().forEach(each -> arguments.add(operand(each)));
    return build.shape() instanceof Shape.Named named
        ? CodeBlock.of(
            "graph.named($L,$W$L)", JavaText.string(named.name()), JavaText.list(arguments))
        : CodeBlock.of(
            "graph.node($T.$L,$W$L)",
            RuntimeTypes.OPERATION,
            Identifiers.of(((Shape.Generic) build.shape()).operation()),
            JavaText.list(arguments));
  }

  private static CodeBlock constant(CodeBlock type, CodeBlock value) {
    return CodeBlock.of("graph.constant($L, $L)", type, value);
  }

  private CodeBlock typeOf(Typing typing) {
    if (typing instanceof Typing.Fixed fixed) {
      return owner.valueType(fixed.type());
    }
    CodeBlock.Builder node = CodeBlock.builder().add("root");
    ((Typing.Like) typing).path().forEach(index -> node.add(".operand($L)", index));
    return node.add(".type()").build();
  }
}
