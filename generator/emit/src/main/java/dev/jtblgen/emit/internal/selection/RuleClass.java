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
  private final Map<String, String> constantsByValue = new HashMap<>();
  private final SortedMap<String, FieldSpec> constants = new TreeMap<>();
  private final Map<Code, String> helperNames = new HashMap<>();
  private final Map<List<Object>, String> operandTests = new HashMap<>();
  private final SortedMap<String, MethodSpec> helpers = new TreeMap<>();

  RuleClass(TypeSpec.Builder type, UserCode userCode) {
    this.type = type;
    this.userCode = userCode;
  }

  /** Adds a constructor that takes a subtarget, and evaluates the predicates of the rules once. */
  void bind(TargetTypes types, Map<String, String> conditions, List<? extends Rule<?>> rules) {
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

  /** Starts the method of a rule with its quotation. */
  MethodSpec.Builder method(String name, Rule<?> rule, TypeName result) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addModifiers(Modifier.PRIVATE)
            .returns(result)
            .addParameter(RuntimeTypes.NODE, "root");
    String quotation = rule.source() + (rule.target().isEmpty() ? "" : " becomes " + rule.target());
    JavaText.comment(quotation).toString().lines().forEach(line -> method.addCode("// $L\n", line));
    return method;
  }

  /** The fields that say whether the subtarget has what a rule needs. */
  List<String> conditionsOf(Rule<?> rule) {
    return rule.predicates().stream().map(each -> requireNonNull(fields.get(each))).toList();
  }

  /**
   * A method that says whether an operand of the root is a {@code leaf} for which the code holds.
   */
  String operandTest(CodeBlock leaf, Code code) {
    List<Object> key = List.of(leaf.toString(), code);
    String name = operandTests.get(key);
    if (name == null) {
      name = Identifiers.claim("is" + Identifiers.type(code.record()), reserved);
      operandTests.put(key, name);
      helpers.put(
          name,
          MethodSpec.methodBuilder(name)
              .addModifiers(Modifier.PRIVATE)
              .returns(boolean.class)
              .addParameter(RuntimeTypes.NODE, "root")
              .addParameter(int.class, "index")
              .addStatement("if (index >= root.operandCount()) return false")
              .addStatement("$T operand = root.operand(index)", RuntimeTypes.NODE)
              .addStatement("if (!$L.accepts(operand)) return false", leaf)
              .addStatement("return $L", evaluate(code, TypeName.BOOLEAN, CodeBlock.of("operand")))
              .build());
    }
    return name;
  }

  /** A static field, which equal values share. */
  CodeBlock constant(TypeName fieldType, String name, CodeBlock value) {
    String field = constantsByValue.get(value.toString());
    if (field == null) {
      field = Identifiers.claim(name, reserved);
      constantsByValue.put(value.toString(), field);
      constants.put(
          field,
          FieldSpec.builder(fieldType, field, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
              .initializer(value)
              .build());
    }
    return CodeBlock.of("$L", field);
  }

  /** The names that a local variable must not have. */
  Set<String> reservedNames() {
    return new HashSet<>(reserved);
  }

  /** A value type. One that the runtime has no constant for gets one, so it is parsed only once. */
  CodeBlock valueType(String name) {
    return RuntimeTypes.hasConstantFor(name)
        ? RuntimeTypes.valueType(name)
        : constant(
            RuntimeTypes.VALUE_TYPE, "TYPE_" + Identifiers.of(name), RuntimeTypes.valueType(name));
  }

  UserCode userCode() {
    return userCode;
  }

  /** What {@code code} returns for {@code node}. A single expression is copied in place. */
  CodeBlock evaluate(Code code, TypeName result, CodeBlock node) {
    Optional<String> expression = code.onlyExpression();
    if (expression.isPresent()) {
      return userCode.copy(
          expression.get(), Map.of("N", node, "Imm", CodeBlock.of("$L.value()", node)));
    }
    String name =
        helperNames.computeIfAbsent(
            code, key -> Identifiers.claim("run" + Identifiers.type(code.record()), reserved));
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
    type.addFields(constants.values());
    return type.addMethods(helpers.values()).build();
  }
}
