package dev.jtblgen.emit.internal.selection;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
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
import dev.jtblgen.model.internal.pattern.IntrinsicRow;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/**
 * Writes the selector: a method or a row for each pattern, and the dispatchers that try them. The
 * result is that of trying every pattern in the order {@link Rule#BEST_FIRST}.
 */
public final class SelectorEmitter {
  /** Up to so many patterns of one operation are simply tried in turn. */
  private static final int FEW_PATTERNS = 24;

  private static final int MOST_TYPES = 100;

  /** What {@code Node.family} leaves out of a name. */
  private static final Pattern TYPE_SUFFIXES = Pattern.compile("(\\.[bfipv][bfipv0-9]*)+$");

  /** Up to four words of a name, before its first alternatives. */
  private static final Pattern PREFIX = Pattern.compile("[^.{]*(\\.[^.{]*){0,3}");

  /** A class may have 65,535 constants. A row takes about six, and a method twice as many. */
  private static final int ROWS_IN_A_CLASS = 5_000;

  private final TargetTypes types;
  private final TypeSpec.Builder type;
  private final RuleClass owner;
  private final CommutedForms commuted;

  private SelectorEmitter(SelectionModel model, TargetTypes types, UserCode userCode) {
    this.types = types;
    this.type =
        Members.hiddenClass(
                types.selector(),
                "Selects the instructions of "
                    + types.target()
                    + ". A method returns null if its pattern does not match, or else the"
                    + " pattern's complexity and its result. A row lists an intrinsic's condition,"
                    + " complexity, instruction, result and operands.")
            .superclass(RuntimeTypes.SELECTOR);
    this.commuted = new CommutedForms(model.patterns());
    this.owner = new RuleClass(type, userCode);
    owner.bind(types, model.predicates(), model.patterns());
  }

  public static TypeSpec emit(SelectionModel model, TargetTypes types, UserCode userCode) {
    SelectorEmitter emitter = new SelectorEmitter(model, types, userCode);
    emitter.addAll(model.patterns());
    return emitter.owner.build();
  }

  private void addAll(List<Rule<Result>> patterns) {
    List<Rule<Result>> inTurn =
        RuleClass.byRoot(patterns).values().stream().flatMap(List::stream).toList();
    List<List<Rule<Result>>> runs =
        Runs.split(
            inTurn, Rule::name, rule -> IntrinsicRow.of(rule).isPresent() ? 1 : 2, ROWS_IN_A_CLASS);
    SortedMap<String, List<Attempt>> attempts = new TreeMap<>();
    for (List<Rule<Result>> run : runs) {
      Map<String, Attempt> ofRun =
          runs.size() == 1
              ? new Part(type).add(run)
              : addInnerClass(Runs.label(runs, run, Rule::name), run);
      ofRun.forEach(
          (operation, attempt) ->
              attempts.computeIfAbsent(operation, key -> new ArrayList<>()).add(attempt));
    }
    MethodSpec.Builder best =
        MethodSpec.methodBuilder("best")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PROTECTED)
            .returns(RuntimeTypes.PATTERN_MATCH)
            .addParameter(RuntimeTypes.NODE, "root");
    if (attempts.isEmpty()) {
      type.addMethod(best.addStatement("return null").build());
      return;
    }
    best.addCode("return switch (root.operation()) {\n$>");
    attempts.forEach(
        (operation, all) ->
            best.addStatement(
                "case $L -> $L",
                Identifiers.of(operation),
                new Dispatchers(type).inTurn(dispatcherOf(operation), all).call()));
    best.addStatement("default -> null").addCode("$<};\n");
    type.addMethod(best.build());
  }

  /** An inner class with some of the patterns, which are neighbours in the order of trying. */
  private Map<String, Attempt> addInnerClass(String label, List<Rule<Result>> run) {
    ClassName name = types.selector().nestedClass(label);
    String field = "patterns" + label;
    TypeSpec.Builder inner =
        TypeSpec.classBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.FINAL);
    Map<String, Attempt> attempts = new Part(inner).add(run);
    type.addField(
        FieldSpec.builder(name, field, Modifier.PRIVATE, Modifier.FINAL)
            .initializer("new $T()", name)
            .build());
    type.addType(inner.build());
    attempts.replaceAll(
        (operation, attempt) ->
            Attempt.calling(field + "_" + attempt.name())
                .as(CodeBlock.of("$L.$L", field, attempt.call())));
    return attempts;
  }

  private static String dispatcherOf(String operation) {
    return "select" + MatchWriter.camelCase(operation);
  }

  /** The patterns of one class. */
  private final class Part {
    private final TypeSpec.Builder holder;
    private final Dispatchers dispatchers;
    private final SortedMap<String, Rule<Result>> methods = new TreeMap<>();

    Part(TypeSpec.Builder holder) {
      this.holder = holder;
      this.dispatchers = new Dispatchers(holder);
    }

    /** Returns the call of a method for each root operation. */
    Map<String, Attempt> add(List<Rule<Result>> patterns) {
      Map<String, Attempt> attempts = new TreeMap<>();
      RuleClass.byRoot(patterns)
          .forEach(
              (operation, rules) ->
                  attempts.put(
                      operation,
                      rules.get(0).match().shape() instanceof Shape.Named
                          ? byName(rules)
                          : byType(dispatcherOf(operation), rules)));
      methods.forEach(this::addMethod);
      return attempts;
    }

    private Attempt call(Rule<Result> rule) {
      Rule<Result> written = commuted.originalOf(rule).orElse(rule);
      String method = "match" + written.name();
      methods.put(method, written);
      if (!commuted.isShared(written)) {
        return Attempt.calling(method);
      }
      return Attempt.calling("match" + rule.name())
          .as(CodeBlock.of("$L(root, $L)", method, written.equals(rule) ? "0, 1" : "1, 0"));
    }

    private List<Attempt> calls(List<Rule<Result>> rules) {
      return rules.stream().map(this::call).toList();
    }

    /** Loads differ in the type of their value, and stores and comparisons in an operand's. */
    private Attempt byType(String name, List<Rule<Result>> rules) {
      boolean byOperand =
          rules.stream().noneMatch(rule -> rule.match().operands().isEmpty())
              && rules.stream().map(rule -> rule.match().types()).distinct().count() == 1;
      Function<Rule<Result>, List<String>> typesOf =
          rule -> (byOperand ? rule.match().operands().get(0) : rule.match()).types();
      List<String> all =
          rules.stream().map(typesOf).flatMap(List::stream).distinct().sorted().toList();
      List<Rule<Result>> untyped =
          rules.stream().filter(rule -> typesOf.apply(rule).isEmpty()).toList();
      // An untyped pattern is listed under every type.
      if (rules.size() <= FEW_PATTERNS
          || all.size() < 2
          || all.size() > MOST_TYPES
          || untyped.size() > FEW_PATTERNS) {
        return dispatchers.inTurn(name, calls(rules));
      }
      MethodSpec.Builder tests =
          Dispatchers.method(name)
              .addStatement(
                  "$T typed = $L", RuntimeTypes.NODE, byOperand ? "root.operand(0)" : "root");
      for (String each : all) {
        List<Rule<Result>> possible =
            rules.stream()
                .filter(rule -> typesOf.apply(rule).isEmpty() || typesOf.apply(rule).contains(each))
                .toList();
        tests.addStatement(
            "if (typed.hasType($L)) return $L",
            owner.valueType(each),
            dispatchers.inTurn(name + "_" + Identifiers.of(each), calls(possible)).call());
      }
      return dispatchers.finish(tests, name, calls(untyped));
    }

    /**
     * Dispatches on an intrinsic's name. An overloaded intrinsic has many names, so the rules of
     * its family are found by the name without its type suffixes.
     */
    private Attempt byName(List<Rule<Result>> rules) {
      Set<String> overloaded =
          rules.stream()
              .filter(rule -> named(rule).isOverloaded())
              .map(SelectorEmitter::familyOf)
              .collect(Collectors.toSet());
      SortedMap<String, List<Attempt>> exact = new TreeMap<>();
      SortedMap<String, List<Attempt>> families = new TreeMap<>();
      List<Rule<Result>> templates = new ArrayList<>();
      for (Rule<Result> rule : rules) {
        if (named(rule).choiceCount() > 0) {
          templates.add(rule);
        } else if (overloaded.contains(familyOf(rule))) {
          families
              .computeIfAbsent(familyOf(rule), key -> new ArrayList<>())
              .add(rowOrCall(rule, false));
        } else {
          exact
              .computeIfAbsent(named(rule).name(), key -> new ArrayList<>())
              .add(rowOrCall(rule, true));
        }
      }
      List<Attempt> switches = new ArrayList<>();
      if (!exact.isEmpty()) {
        switches.add(dispatchers.switchOn("selectByName", "root.name()", exact));
      }
      if (!families.isEmpty()) {
        switches.add(dispatchers.switchOn("selectByFamily", "root.family()", families));
      }
      if (!templates.isEmpty()) {
        switches.add(byPrefix(templates));
      }
      return dispatchers.inTurn(dispatcherOf("NAMED"), switches);
    }

    /** Names with alternatives are tried in turn, among those that start with the same words. */
    private Attempt byPrefix(List<Rule<Result>> rules) {
      List<String> prefixes =
          rules.stream().map(SelectorEmitter::prefixOf).distinct().sorted().toList();
      SortedMap<String, List<Attempt>> groups = new TreeMap<>();
      for (Rule<Result> rule : rules) {
        // The shortest prefix, so that no name falls into two groups.
        String prefix =
            prefixes.stream().filter(prefixOf(rule)::startsWith).findFirst().orElseThrow();
        groups.computeIfAbsent(prefix, key -> new ArrayList<>()).add(rowOrCall(rule, false));
      }
      List<Attempt> guarded = new ArrayList<>();
      groups.forEach(
          (prefix, rows) -> {
            Attempt group = dispatchers.inTurn("selectLike_" + rows.get(0).name(), rows);
            guarded.add(
                group.onlyIf(CodeBlock.of("root.name().startsWith($L)", JavaText.string(prefix))));
          });
      return dispatchers.inTurn("selectByPrefix", guarded);
    }

    private Attempt rowOrCall(Rule<Result> rule, boolean isNameKnown) {
      return IntrinsicRow.of(rule)
          .map(row -> IntrinsicRows.attempt(rule, row, isNameKnown, owner, types))
          .orElseGet(() -> call(rule));
    }

    private void addMethod(String name, Rule<Result> rule) {
      MethodSpec.Builder method = owner.method(name, rule, RuntimeTypes.PATTERN_MATCH);
      MatchWriter match = new MatchWriter(owner, method, rule, commuted.isShared(rule));
      ResultWriter results = new ResultWriter(types, owner, match);
      for (SelectionModel.FixedOperand each : rule.fixed()) {
        CodeBlock value = each.input().map(results::expression).orElse(CodeBlock.of("root"));
        method.addStatement(
            "if (!$L($L, $L)$L) return null",
            each.input().isPresent() ? "isIn" : "goesTo",
            value,
            JavaText.constants(types.register(), each.registers()),
            each.takesZero() ? CodeBlock.of("$W&& !isZero($L)", value) : "");
      }
      holder.addMethod(
          method
              .addStatement(
                  "return new $T($L, $L)",
                  RuntimeTypes.PATTERN_MATCH,
                  JavaText.number(rule.complexity()),
                  results.expression(rule.result()))
              .build());
    }
  }

  private static Shape.Named named(Rule<Result> rule) {
    return (Shape.Named) rule.match().shape();
  }

  private static String prefixOf(Rule<Result> rule) {
    return PREFIX.matcher(named(rule).name()).results().findFirst().orElseThrow().group();
  }

  private static String familyOf(Rule<Result> rule) {
    return TYPE_SUFFIXES.matcher(named(rule).name()).replaceFirst("");
  }
}
