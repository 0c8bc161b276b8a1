package dev.jtblgen.emit.internal.selection;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.jtblgen.emit.internal.java.JavaText;
import dev.jtblgen.emit.internal.java.Members;
import dev.jtblgen.emit.internal.java.Runs;
import dev.jtblgen.emit.internal.java.RuntimeTypes;
import dev.jtblgen.emit.internal.java.TargetTypes;
import dev.jtblgen.emit.internal.java.UserCode;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the selector: a dispatcher for each root operation, and a method for each pattern. */
public final class SelectorEmitter {
  private static final int BYTES_FOR_AN_ATTEMPT = 12;
  private static final int BYTES_FOR_A_CASE = 52;

  /** Up to so many patterns of one operation are simply tried in turn. */
  private static final int FEW_PATTERNS = 16;

  private static final int MOST_TYPES = 100;

  /** What {@code Node.family} leaves out of a name. */
  private static final Pattern TYPE_SUFFIXES = Pattern.compile("(\\.[bfipv][bfipv0-9]*)+$");

  /** A pattern takes about ten of the 65,535 constants that a class may have. */
  private static final int PATTERNS_IN_A_CLASS = 2_000;

  private final TargetTypes types;
  private final TypeSpec.Builder type;
  private final RuleClass owner;

  private SelectorEmitter(SelectionModel model, TargetTypes types, UserCode userCode) {
    this.types = types;
    this.type =
        Members.hiddenClass(
                types.selector(),
                "Selects the instructions of "
                    + types.target()
                    + ". A method returns null if its pattern does not match.")
            .addSuperinterface(RuntimeTypes.SELECTOR);
    this.owner = new RuleClass(type, types, userCode, model.predicates(), model.patterns());
  }

  public static TypeSpec emit(SelectionModel model, TargetTypes types, UserCode userCode) {
    SelectorEmitter emitter = new SelectorEmitter(model, types, userCode);
    emitter.addAll(model.patterns());
    return emitter.owner.build();
  }

  private void addAll(List<Rule<Result>> patterns) {
    List<Rule<Result>> inTurn =
        RuleClass.byRoot(patterns).values().stream().flatMap(List::stream).toList();
    List<List<Rule<Result>>> runs = Runs.split(inTurn, Rule::name, each -> 1, PATTERNS_IN_A_CLASS);
    if (runs.size() == 1) {
      addEntrance(RuleClass.byRoot(patterns).keySet());
      addDispatchers(type, patterns);
      patterns.forEach(rule -> addPattern(type, rule));
      return;
    }
    SortedMap<String, List<String>> attempts = new TreeMap<>();
    for (List<Rule<Result>> run : runs) {
      String field = "patterns" + Runs.label(runs, run, Rule::name);
      for (String operation : RuleClass.byRoot(run).keySet()) {
        attempts
            .computeIfAbsent(operation, key -> new ArrayList<>())
            .add(field + "." + dispatcherOf(operation));
      }
    }
    addEntrance(attempts.keySet());
    attempts.forEach((operation, parts) -> addDispatcher(type, dispatcherOf(operation), parts));
    runs.forEach(run -> addPart(Runs.label(runs, run, Rule::name), run));
  }

  /** An inner class with some of the patterns, which are neighbours in the order of trying. */
  private void addPart(String label, List<Rule<Result>> run) {
    ClassName name = types.selector().nestedClass(label);
    TypeSpec.Builder part =
        TypeSpec.classBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.FINAL);
    addDispatchers(part, run);
    run.stream().sorted(Comparator.comparing(Rule::name)).forEach(rule -> addPattern(part, rule));
    type.addField(
        FieldSpec.builder(name, "patterns" + label, Modifier.PRIVATE, Modifier.FINAL)
            .initializer("new $T()", name)
            .build());
    type.addType(part.build());
  }

  private static String dispatcherOf(String operation) {
    return "select" + MatchWriter.camelCase(operation);
  }

  private static List<String> methodsOf(List<Rule<Result>> rules) {
    return rules.stream().map(SelectorEmitter::methodOf).toList();
  }

  private void addEntrance(Set<String> operations) {
    MethodSpec.Builder select =
        Members.override("select", RuntimeTypes.SELECTION).addParameter(RuntimeTypes.NODE, "root");
    if (operations.isEmpty()) {
      type.addMethod(select.addStatement("return null").build());
      return;
    }
    select.addCode("return switch (root.operation()) {\n$>");
    for (String operation : operations) {
      select.addStatement(
          "case $L -> $L(root)", Identifiers.of(operation), dispatcherOf(operation));
    }
    type.addMethod(select.addStatement("default -> null").addCode("$<};\n").build());
  }

  private void addDispatchers(TypeSpec.Builder holder, List<Rule<Result>> patterns) {
    RuleClass.byRoot(patterns)
        .forEach(
            (operation, rules) -> {
              String name = dispatcherOf(operation);
              if (rules.size() <= FEW_PATTERNS) {
                addDispatcher(holder, name, methodsOf(rules));
              } else if (rules.stream()
                  .allMatch(rule -> rule.match().shape() instanceof Shape.Named)) {
                addSwitchOnNames(holder, name, rules);
              } else {
                addTestsOfType(holder, name, rules);
              }
            });
  }

  /** Loads differ in the type of their value, and stores and comparisons in that of an operand. */
  private void addTestsOfType(TypeSpec.Builder holder, String name, List<Rule<Result>> rules) {
    boolean byOperand =
        rules.stream()
                .allMatch(
                    rule ->
                        rule.match().shape() instanceof Shape.Generic
                            && !rule.match().operands().isEmpty())
            && rules.stream().map(rule -> rule.match().types()).distinct().count() == 1;
    Function<Rule<Result>, List<String>> typesOf =
        rule -> (byOperand ? rule.match().operands().get(0) : rule.match()).types();
    List<String> types =
        rules.stream().map(typesOf).flatMap(List::stream).distinct().sorted().toList();
    List<Rule<Result>> untyped =
        rules.stream().filter(rule -> typesOf.apply(rule).isEmpty()).toList();
    // An untyped pattern is listed under every type.
    if (types.size() < 2 || types.size() > MOST_TYPES || untyped.size() > FEW_PATTERNS) {
      addDispatcher(holder, name, methodsOf(rules));
      return;
    }
    MethodSpec.Builder tests =
        dispatcher(name)
            .addStatement(
                "$T typed = $L", RuntimeTypes.NODE, byOperand ? "root.operand(0)" : "root");
    for (String type : types) {
      String method = name + "_" + Identifiers.of(type);
      tests.addStatement("if (typed.hasType($L)) return $L(root)", owner.valueType(type), method);
      addDispatcher(
          holder,
          method,
          methodsOf(
              rules.stream()
                  .filter(
                      rule -> typesOf.apply(rule).isEmpty() || typesOf.apply(rule).contains(type))
                  .toList()));
    }
    holder.addMethod(attempting(tests, methodsOf(untyped)));
  }

  /** A target may have thousands of intrinsics, and only those of the node's family can match. */
  private static void addSwitchOnNames(
      TypeSpec.Builder holder, String name, List<Rule<Result>> rules) {
    SortedMap<String, List<Rule<Result>>> families =
        rules.stream()
            .collect(
                Collectors.groupingBy(
                    SelectorEmitter::familyOf, TreeMap::new, Collectors.toList()));
    List<List<String>> runs =
        Runs.split(
            List.copyOf(families.keySet()),
            each -> each,
            each -> BYTES_FOR_A_CASE,
            Runs.METHOD_BYTES);
    Function<String, String> ruleOf =
        family -> "_" + requireNonNull(families.get(family)).get(0).name();
    MethodSpec.Builder entrance =
        dispatcher(name).addStatement("$T family = root.family()", String.class);
    for (int index = 0; index < runs.size(); index++) {
      String part = name + Runs.label(runs, runs.get(index), ruleOf);
      if (index + 1 < runs.size()) {
        entrance.addCode(
            "if (family.compareTo($L) < 0) ", JavaText.string(runs.get(index + 1).get(0)));
      }
      entrance.addStatement("return $L(root, family)", part);
      MethodSpec.Builder cases =
          dispatcher(part)
              .addParameter(String.class, "family")
              .addCode("return switch (family) {\n$>");
      for (String family : runs.get(index)) {
        List<String> attempts = methodsOf(requireNonNull(families.get(family)));
        String method =
            attempts.size() == 1 ? attempts.get(0) : name + "Like" + ruleOf.apply(family);
        if (attempts.size() > 1) {
          addDispatcher(holder, method, attempts);
        }
        cases.addStatement("case $L -> $L(root)", JavaText.string(family), method);
      }
      holder.addMethod(cases.addStatement("default -> null").addCode("$<};\n").build());
    }
    holder.addMethod(entrance.build());
  }

  private static String familyOf(Rule<Result> rule) {
    return TYPE_SUFFIXES.matcher(((Shape.Named) rule.match().shape()).name()).replaceFirst("");
  }

  private static MethodSpec.Builder dispatcher(String name) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PRIVATE)
        .returns(RuntimeTypes.SELECTION)
        .addParameter(RuntimeTypes.NODE, "root");
  }

  private static void addDispatcher(TypeSpec.Builder type, String name, List<String> attempts) {
    List<List<String>> runs =
        Runs.split(attempts, each -> each, each -> BYTES_FOR_AN_ATTEMPT, Runs.METHOD_BYTES);
    if (runs.size() > 1) {
      Function<List<String>, String> nameOf =
          run -> name + Runs.label(runs, run, each -> "_" + each);
      addDispatcher(type, name, runs.stream().map(nameOf).toList());
      runs.forEach(run -> addDispatcher(type, nameOf.apply(run), run));
      return;
    }
    type.addMethod(attempting(dispatcher(name), attempts));
  }

  private static MethodSpec attempting(MethodSpec.Builder method, List<String> attempts) {
    method.addStatement("$T best = null", RuntimeTypes.SELECTION);
    attempts.forEach(attempt -> method.addStatement("if (best == null) best = $L(root)", attempt));
    return method.addStatement("return best").build();
  }

  private static String methodOf(Rule<Result> rule) {
    return "match" + rule.name();
  }

  private void addPattern(TypeSpec.Builder holder, Rule<Result> rule) {
    MethodSpec.Builder method = owner.method(methodOf(rule), rule, RuntimeTypes.SELECTION);
    MatchWriter match = new MatchWriter(owner, method, rule.match());
    holder.addMethod(
        method
            .addStatement(
                "return $L", new ResultWriter(types, owner, match).expression(rule.result()))
            .build());
  }
}
