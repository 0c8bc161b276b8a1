package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.pattern.NodeSignature.Constraint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the types that each node of one rule may have. Nodes that must agree share a variable, and
 * each variable's set of types only shrinks. A set may stay larger than one: the rule then holds
 * for each of its types.
 */
final class TypeInference {
  /** A set of types, and what last narrowed it. */
  static final class Variable {
    private @Nullable Variable merged;
    private Set<String> types;
    private String reason = "";
    private boolean isStated;

    private Variable(Set<String> types) {
      this.types = types;
    }

    /** Its types, sorted. */
    List<String> types() {
      return types.stream().sorted(Identifiers.NATURAL_ORDER).toList();
    }

    /** Its type, if just one is left. */
    Optional<String> onlyType() {
      return types.size() == 1 ? Optional.of(types.iterator().next()) : Optional.empty();
    }

    /**
     * Whether the rule narrows the type further than the nodes' profiles do, so that the matcher
     * must test it.
     */
    boolean isStated() {
      return isStated;
    }
  }

  private record SizeRelation(Tree first, Tree second, boolean isEqual, String reason) {}

  private final ValueTypes valueTypes;
  private final Site site;
  private final IdentityHashMap<Tree, Variable> variables = new IdentityHashMap<>();
  private final Map<String, Tree> byName = new HashMap<>();
  private final List<SizeRelation> relations = new ArrayList<>();

  TypeInference(ValueTypes valueTypes, Site site) {
    this.valueTypes = valueTypes;
    this.site = site;
  }

  Variable of(Tree tree) {
    Variable variable =
        variables.computeIfAbsent(tree, key -> new Variable(valueTypes.named("Any")));
    while (variable.merged != null) {
      variable = variable.merged;
    }
    return variable;
  }

  /** Applies what a tree says of itself: its names, its stated types and its nodes' signatures. */
  void add(Tree root) {
    List<Tree> trees = root.all();
    for (Tree tree : trees) {
      for (Definition bound : tree.bounds()) {
        limit(tree, ValueTypes.allowedBy(bound), true, "'" + bound.name() + "'");
      }
      for (String name : tree.names()) {
        unify(byName.computeIfAbsent(name, key -> tree), tree, "its other use");
      }
      switch (tree.kind()) {
        case INTEGER, COMPUTED -> limit(tree, List.of("iAny"), false, "being a whole number");
        case CONDITION, TYPE -> limit(tree, List.of("OtherVT"), false, "not being a value");
        default -> {}
      }
    }
    trees.stream().filter(tree -> tree.kind() == Tree.Kind.NODE).forEach(this::addSignature);
  }

  private void addSignature(Tree node) {
    NodeSignature signature = node.nodeSignature();
    String reason = "'" + node.operator().name() + "'";
    List<Tree> positions = new ArrayList<>(node.operands());
    // The tree stands for the first result. The instruction's outputs decide the others' types.
    for (int result = 0; result < signature.results(); result++) {
      positions.add(result, result == 0 ? node : Tree.of(Tree.Kind.ANYTHING, null, List.of()));
    }
    for (Tree operand : node.operands()) {
      if (resultCount(operand) != 1) {
        throw site.error("pattern-type", operand.label() + " does not give one value to " + reason);
      }
    }
    // IR may declare an intrinsic with any types, so those of a named node are always tested.
    boolean isStated = signature.shape() instanceof Shape.Named;
    for (Constraint constraint : signature.constraints()) {
      if (constraint instanceof Constraint.Is is) {
        limit(positions.get(is.position()), List.of(is.type()), isStated, reason);
      } else if (constraint instanceof Constraint.Same same) {
        unify(positions.get(same.position()), positions.get(same.other()), reason);
      } else if (constraint instanceof Constraint.SameSize same) {
        relations.add(
            new SizeRelation(
                positions.get(same.position()), positions.get(same.other()), true, reason));
      } else if (constraint instanceof Constraint.Smaller smaller) {
        relations.add(
            new SizeRelation(
                positions.get(smaller.position()), positions.get(smaller.other()), false, reason));
      }
    }
  }

  static boolean hasValue(Tree tree) {
    return resultCount(tree) > 0;
  }

  static int resultCount(Tree tree) {
    return tree.kind() == Tree.Kind.NODE ? tree.nodeSignature().results() : 1;
  }

  /** Keeps only the types, or families of them, in {@code allowed}. */
  void limit(Tree tree, List<String> allowed, boolean isStated, String reason) {
    Variable variable = of(tree);
    narrow(tree, valueTypes.named(allowed), reason);
    variable.isStated |= isStated && allowed.stream().noneMatch(valueTypes::isFamily);
  }

  void unify(Tree first, Tree second, String reason) {
    Variable kept = of(first);
    Variable other = of(second);
    if (kept == other) {
      return;
    }
    if (Collections.disjoint(kept.types, other.types)) {
      throw site.error(
          second,
          "pattern-type",
          "%s and %s must have one type for %s, but the first is %s and the second is %s"
              .formatted(first.label(), second.label(), reason, explain(kept), explain(other)));
    }
    narrow(first, other.types, other.reason);
    kept.isStated |= other.isStated;
    other.merged = kept;
  }

  /** Applies the relations between sizes until nothing changes. */
  void solve() {
    boolean changed = true;
    while (changed) {
      changed = false;
      for (SizeRelation relation : relations) {
        changed |= keepRelated(relation, relation.first(), relation.second(), -1);
        changed |= keepRelated(relation, relation.second(), relation.first(), 1);
      }
    }
  }

  private boolean keepRelated(SizeRelation relation, Tree tree, Tree other, int order) {
    int wanted = relation.isEqual() ? 0 : order;
    Set<String> related = new HashSet<>();
    for (String type : of(tree).types) {
      if (of(other).types.stream()
          .anyMatch(it -> Long.compare(valueTypes.size(type), valueTypes.size(it)) == wanted)) {
        related.add(type);
      }
    }
    if (related.isEmpty()) {
      throw site.error(
          "pattern-type",
          "for %s, %s must be %s %s, but the first is %s and the second is %s"
              .formatted(
                  relation.reason(),
                  relation.first().label(),
                  relation.isEqual() ? "as wide as" : "narrower than",
                  relation.second().label(),
                  explain(of(relation.first())),
                  explain(of(relation.second()))));
    }
    return narrow(tree, related, relation.reason());
  }

  private boolean narrow(Tree tree, Set<String> allowed, String reason) {
    Variable variable = of(tree);
    Set<String> common = intersection(variable.types, allowed);
    if (common.size() == variable.types.size()) {
      return false;
    }
    if (common.isEmpty()) {
      throw site.error(
          tree,
          "pattern-type",
          "%s is %s, but %s needs %s"
              .formatted(tree.label(), explain(variable), reason, valueTypes.describe(allowed)));
    }
    variable.types = common;
    variable.reason = reason;
    return true;
  }

  /**
   * Returns one of its arguments if it can, since a family has hundreds of types and no set is ever
   * changed.
   */
  private static Set<String> intersection(Set<String> first, Set<String> second) {
    if (first.size() > second.size()) {
      return intersection(second, first);
    }
    if (second.equals(first) || second.containsAll(first)) {
      return first;
    }
    Set<String> common = new HashSet<>(first);
    common.retainAll(second);
    return common;
  }

  private String explain(Variable variable) {
    String types = valueTypes.describe(variable.types);
    return variable.reason.isEmpty() || variable.reason.equals("'" + types + "'")
        ? types
        : types + " (from " + variable.reason + ")";
  }

  /** Whether a number has at most {@code width} bits, as signed or as unsigned. */
  static boolean fits(long value, long width) {
    return width >= Long.SIZE || (value >> width <= 0 && value >> (width - 1) >= -1);
  }

  /** Fails if a literal cannot be a value of any type that it may have. */
  void requireFit(Tree literal) {

    long value = literal.value();
    if (!fits(value, widest(literal))) {
      throw site.error(
          "pattern-type", value + " does not fit in " + String.join(" or ", of(literal).types()));
    }
  }

  /** The bits of the widest type that a tree may have. */
  long widest(Tree tree) {
    return of(tree).types.stream().mapToLong(valueTypes::size).max().orElse(0);
  }
}
