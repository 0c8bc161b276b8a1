package dev.jtblgen.model.internal.pattern;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Values;
import dev.jtblgen.model.internal.pattern.Tree.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a dag into trees: one for each choice among the alternatives of its fragments. */
final class TreeParser {
  static final int MOST_ALTERNATIVES = 1024;
  private static final int MOST_STEPS = 100_000;
  private static final int DEEPEST = 200;

  private final Site site;
  private final boolean isResult;
  private final Deque<Definition> expanding = new ArrayDeque<>();
  private int steps;
  private int depth;

  private TreeParser(Site site, boolean isResult) {
    this.site = site;
    this.isResult = isResult;
  }

  /** The trees to match. There are none if the dag uses {@code null_frag}. */
  static List<Tree> source(Value.Argument root, Site site) {
    return new TreeParser(site, false).parse(root, Map.of());
  }

  /** The right-hand side of a rule. */
  static Tree result(Value root, Site site) {
    List<Tree> trees =
        new TreeParser(site, true).parse(new Value.Argument(root, Optional.empty()), Map.of());
    if (trees.size() != 1) {
      throw site.error("pattern", "a result cannot use a fragment that has no single form");
    }
    return trees.get(0);
  }

  private List<Tree> parse(Value.Argument argument, Map<String, Tree> parameters) {
    if (++steps > MOST_STEPS || ++depth > DEEPEST) {
      throw site.error("pattern-size", "the pattern is too large once its fragments are expanded");
    }
    List<Tree> trees = parseNamed(argument.value(), argument.name().orElse(""), parameters);
    depth--;
    return trees;
  }

  private List<Tree> parseNamed(Value value, String name, Map<String, Tree> parameters) {
    Tree actual = parameters.get(name);
    if (actual != null) {
      boolean isBound = value instanceof Value.Def def && isBound(def.definition());
      return List.of(isBound ? actual.withBound(((Value.Def) value).definition()) : actual);
    }
    List<Tree> trees;
    if (value instanceof Value.Dag dag) {
      trees = named(parseDag(dag, parameters), dag.name().orElse(""));
    } else if (value instanceof Value.Def def) {
      trees = parseLeaf(def.definition(), !name.isEmpty());
    } else if (value instanceof Value.Unset && !name.isEmpty()) {
      trees = List.of(Tree.of(Kind.ANYTHING, null, List.of()));
    } else {
      trees = List.of(Tree.integer(integer(value)));
    }
    return named(trees, name);
  }

  private static List<Tree> named(List<Tree> trees, String name) {
    return name.isEmpty() ? trees : trees.stream().map(tree -> tree.withName(name)).toList();
  }

  private long integer(Value value) {
    return Values.number(value)
        .orElseThrow(() -> site.error("pattern", value + " cannot stand in a pattern"));
  }

  private List<Tree> parseLeaf(Definition record, boolean isNamed) {
    Tree anything = Tree.of(Kind.ANYTHING, null, List.of());
    if (isResult && isNamed) {
      // A variable. What stands before its name only limits its type or names a transform.
      Tree variable = isBound(record) ? anything.withBound(record) : anything;
      return List.of(record.isSubclassOf("PatFrags") ? variable.withFragment(record) : variable);
    }
    if (record.isSubclassOf("ValueType") && !isNamed) {
      return List.of(Tree.of(Kind.TYPE, record, List.of()));
    }
    if (record.isSubclassOf("ComplexPattern")) {
      return List.of(Tree.of(Kind.COMPLEX, record, List.of()).withBound(record.getDef("Ty")));
    }
    if (isBound(record) && !record.isSubclassOf("PatFrags")) {
      return List.of(anything.withBound(record));
    }
    return record.name().equals("node") ? List.of(anything) : apply(record, List.of());
  }

  private static boolean isBound(Definition record) {
    return record.isSubclassOf("ValueType")
        || record.isSubclassOf("DAGOperand")
        || record.isSubclassOf("PointerLikeRegClass");
  }

  private List<Tree> parseDag(Value.Dag dag, Map<String, Tree> parameters) {
    Definition operator =
        dag.operatorDef()
            .orElseThrow(() -> site.error("pattern", dag.operator() + " is not an operator"));
    List<List<Tree>> choices = new ArrayList<>();
    for (Value.Argument argument : dag.arguments()) {
      choices.add(parse(argument, parameters));
    }
    List<Tree> trees = new ArrayList<>();
    for (List<Tree> operands : combinations(choices, site)) {
      trees.addAll(apply(operator, operands));
    }
    return trees;
  }

  /** Every way to take one tree from each list. */
  static List<List<Tree>> combinations(List<List<Tree>> choices, Site site) {
    List<List<Tree>> partial = List.of(List.of());
    for (List<Tree> choice : choices) {
      if ((long) partial.size() * choice.size() > MOST_ALTERNATIVES) {
        throw site.error(
            "pattern-size", "the pattern has more than " + MOST_ALTERNATIVES + " forms");
      }
      partial =
          partial.stream()
              .flatMap(
                  start ->
                      choice.stream()
                          .map(next -> Stream.concat(start.stream(), Stream.of(next)).toList()))
              .toList();
    }
    return partial;
  }

  private List<Tree> apply(Definition operator, List<Tree> operands) {
    if (operator.name().equals("null_frag")) {
      return List.of();
    }
    // A ConditionCode is a node where it is matched, and a number in a result.
    if (operator.isSubclassOf("EnumCase") && (isResult || !operator.isSubclassOf("SDNode"))) {
      requireCount(operator, 0, operands);
      return List.of(Tree.enumCase(operator));
    }
    if (operator.isSubclassOf("PatFrags")) {
      return expand(operator, operands);
    }
    if (operator.isSubclassOf("ValueType")) {
      requireCount(operator, 1, operands);
      return List.of(operands.get(0).withBound(operator));
    }
    Kind kind = kindOf(operator);
    switch (kind) {
      case NODE -> {
        NodeSignature signature = NodeSignature.of(operator);
        if (signature.operands() >= 0 || operands.size() < signature.leastOperands()) {
          requireCount(operator, signature.leastOperands(), operands);
        }
        return List.of(Tree.node(operator, signature, operands));
      }
      case TRANSFORM, RELOCATION -> requireCount(operator, 1, operands);
      case CONDITION, COMPUTED, INDEX, REGISTER -> requireCount(operator, 0, operands);
      default -> {}
    }
    return List.of(Tree.of(kind, operator, operands));
  }

  private Kind kindOf(Definition operator) {
    if (operator.isSubclassOf("SDNode") || operator.isSubclassOf("Intrinsic")) {
      return Kind.NODE;
    }
    if (operator.isSubclassOf("CondCode")) {
      return Kind.CONDITION;
    }
    Map<String, Kind> inResults =
        Map.of(
            "Instruction",
            Kind.INSTRUCTION,
            "_StandardOperator",
            Kind.STANDARD,
            "SubRegIndex",
            Kind.INDEX,
            "SDNodeXForm",
            Kind.TRANSFORM,
            "Relocation",
            Kind.RELOCATION,
            "Register",
            Kind.REGISTER,
            "ComputedImmediate",
            Kind.COMPUTED,
            "Operand",
            Kind.GROUP);
    for (String parent : isResult ? operator.superclasses() : List.<String>of()) {
      Kind kind = inResults.get(parent);
      if (kind != null) {
        return kind;
      }
    }
    throw site.error(
        "pattern",
        "'" + operator.name() + "' cannot " + (isResult ? "stand in a result" : "be matched"));
  }

  private List<Tree> expand(Definition fragment, List<Tree> operands) {
    if (expanding.contains(fragment)) {
      String cycle = expanding.stream().map(Definition::name).collect(joining(" -> "));
      throw site.error(
          "recursive-fragment", "a fragment uses itself: " + cycle + " -> " + fragment.name());
    }
    List<Value.Argument> formals = fragment.getDag("Operands").arguments();
    requireCount(fragment, formals.size(), operands);
    Map<String, Tree> parameters = new HashMap<>();
    for (int index = 0; index < formals.size(); index++) {
      Optional<String> name = formals.get(index).name();
      if (name.isEmpty()) {
        throw Description.error(fragment, "Operands", "pattern", "an operand has no $name");
      }
      parameters.put(name.get(), operands.get(index));
    }
    expanding.addLast(fragment);
    List<Tree> trees = new ArrayList<>();
    for (Value body : fragment.getList("Fragments")) {
      for (Tree tree : parse(new Value.Argument(body, Optional.empty()), parameters)) {
        trees.add(isResult ? tree : tree.withFragment(fragment));
      }
    }
    expanding.removeLast();
    return trees;
  }

  private void requireCount(Definition operator, int count, List<Tree> operands) {
    if (operands.size() != count) {
      throw site.error(
          "operand-count",
          "'%s' takes %s operand%s, not %s"
              .formatted(operator.name(), count, count == 1 ? "" : "s", operands.size()));
    }
  }
}
