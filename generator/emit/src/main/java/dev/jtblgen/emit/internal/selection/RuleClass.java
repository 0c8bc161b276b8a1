package dev.jtblgen.emit.internal.selection;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.common.ContentHash;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.pattern.Code;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** What the selector and the expander share: predicate fields, and code from the description. */
final class RuleClass {
  private final TypeSpec.Builder type;
  private final UserCode userCode;
  private final Map<String, String> fields = new HashMap<>();
  private final Set<String> reserved =
      new HashSet<>(Set.of("graph", "hooks", "root", "subtarget", "instruction", "immediate"));
  private final SortedMap<String, String> typeFields = new TreeMap<>();
  private final SortedMap<String, MethodSpec> helpers = new TreeMap<>();

  /** Starts a class whose constructor evaluates the predicates of {@code rules} once. */
  RuleClass(
      TypeSpec.Builder type,
      TargetTypes types,
      UserCode userCode,
      Map<String, String> conditions,
      List<? extends Rule<?>> rules) {
    this.type = type;
    this.userCode = userCode;
    MethodSpec.Builder constructor = Members.keepSubtargetAndHooks(type, types);
    for (String name :
        rules.stream().flatMap(rule -> rule.predicates().stream()).distinct().sorted().toList()) {
      String field = Identifiers.claim(Identifiers.member(name), reserved);
      fields.put(name, field);
      type.addField(boolean.class, field, Modifier.PRIVATE, Modifier.FINAL);
      constructor.addStatement(
          "this.$L = $L", field, userCode.copy(requireNonNull(conditions.get(name)), Map.of()));
    }
    type.addMethod(constructor.build());
  }

  /** The rules for each root operation, best first. */
  static <T> SortedMap<String, List<Rule<T>>> byRoot(List<Rule<T>> rules) {
    return rules.stream()
        .sorted(Rule.BEST_FIRST)
        .collect(
            Collectors.groupingBy(
                rule -> rule.match().rootOperation(), TreeMap::new, Collectors.toList()));
  }

  /** Starts the method of a rule: its quotation, and the tests of the subtarget. */
  MethodSpec.Builder method(String name, Rule<?> rule, TypeName result) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addJavadoc(JavaText.comment(rule.source()))
            .addModifiers(Modifier.PRIVATE)
            .returns(result)
            .addParameter(RuntimeTypes.NODE, "root");
    if (!rule.target().isEmpty()) {
      method.addJavadoc(JavaText.comment("becomes " + rule.target()));
    }
    rule.predicates()
        .forEach(each -> method.addStatement("if (!$L) return null", fields.get(each)));
    return method;
  }

  /** The names that a local variable must not have. */
  Set<String> reservedNames() {
    return new HashSet<>(reserved);
  }

  /** A value type. One that the runtime has no constant for gets one, so it is parsed only once. */
  CodeBlock valueType(String name) {
    return RuntimeTypes.hasConstantFor(name)
        ? RuntimeTypes.valueType(name)
        : CodeBlock.of(
            "$L",
            typeFields.computeIfAbsent(
                name, key -> Identifiers.claim("TYPE_" + Identifiers.of(name), reserved)));
  }

  UserCode userCode() {
    return userCode;
  }

  /** What {@code code} returns for {@code node}. A single expression is copied in place. */
  CodeBlock evaluate(Code code, TypeName result, CodeBlock node) {
    Optional<String> expression = UserCode.onlyExpression(code.body());
    if (expression.isPresent()) {
      return userCode.copy(
          expression.get(), Map.of("N", node, "Imm", CodeBlock.of("$L.value()", node)));
    }
    String name = "run" + Identifiers.type(code.record()) + "_" + ContentHash.hex(code.body());
    MethodSpec.Builder helper =
        MethodSpec.methodBuilder(name)
            .addModifiers(Modifier.PRIVATE)
            .returns(result)
            .addParameter(RuntimeTypes.NODE, "N");
    if (code.body().matches("(?s).*\\bImm\\b.*")) {
      helper.addStatement("long Imm = N.value()");
    }
    CodeBlock body = userCode.copy(code.body().stripTrailing().stripIndent().strip(), Map.of());
    helpers.put(name, helper.addCode("$L\n", body).build());
    return CodeBlock.of("$L($L)", name, node);
  }

  TypeSpec build() {
    typeFields.forEach(
        (name, field) ->
            type.addField(
                FieldSpec.builder(
                        RuntimeTypes.VALUE_TYPE,
                        field,
                        Modifier.PRIVATE,
                        Modifier.STATIC,
                        Modifier.FINAL)
                    .initializer(RuntimeTypes.valueType(name))
                    .build()));
    return type.addMethods(helpers.values()).build();
  }
}
