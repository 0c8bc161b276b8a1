package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.model.internal.common.JavaCode;
import dev.jtblgen.model.internal.pattern.Replacement.Typing;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives each node on the right of an expansion its type: a fixed one, or a matched node's. */
final class ReplacementBuilder {
  private final TypeInference types;
  private final MatchBuilder shapes;
  private final Bindings bindings;
  private final Site site;
  private final Map<TypeInference.Variable, List<Integer>> paths = new HashMap<>();
  private final IdentityHashMap<Tree, Replacement> built = new IdentityHashMap<>();

  ReplacementBuilder(TypeInference types, MatchBuilder shapes, Tree source, Site site) {
    this.types = types;
    this.shapes = shapes;
    this.bindings = new Bindings(source);
    this.site = site;
    findPaths(source, List.of());
  }

  private void findPaths(Tree tree, List<Integer> path) {
    paths.putIfAbsent(types.of(tree), path);
    for (int index = 0; index < tree.operands().size(); index++) {
      findPaths(
          tree.operands().get(index), Stream.concat(path.stream(), Stream.of(index)).toList());
    }
  }

  /** The number of nodes built. */
  int cost() {
    return built.size();
  }

  Replacement build(Tree tree) {
    Replacement known = built.get(tree);
    if (known == null) {
      known = convert(tree);
      built.put(tree, known);
    }
    return known;
  }

  private Replacement convert(Tree tree) {
    return switch (tree.kind()) {
      case ANYTHING -> {
        if (bindings.require(tree, site).kind() == Tree.Kind.COMPLEX) {
          throw site.error("pattern", "an Expansion cannot use the parts of a complex pattern");
        }
        yield new Replacement.Variable(tree.names().get(0));
      }
      case COMPUTED ->
          new Replacement.Computed(JavaCode.required(tree.operator(), "Expression"), typeOf(tree));
      case INTEGER, NODE, CONDITION, TYPE -> {
        if (tree.kind() == Tree.Kind.NODE && tree.isImmediate()) {
          throw site.error("pattern", tree.label() + " needs a $name from the pattern");
        }
        yield new Replacement.Build(
            shapes.shapeOf(tree), typeOf(tree), tree.operands().stream().map(this::build).toList());
      }
      default ->
          throw site.error(
              "pattern", "an Expansion makes nodes, and " + tree.label() + " is not one");
    };
  }

  private Typing typeOf(Tree tree) {
    if (!TypeInference.hasValue(tree)) {
      return new Typing.Fixed("OtherVT");
    }
    Optional<String> only = types.of(tree).onlyType();
    List<Integer> path = paths.get(types.of(tree));
    // A matched type that is not tested may be a width that the description has no name for.
    if (only.isPresent() && (path == null || types.of(tree).isStated())) {
      return new Typing.Fixed(only.get());
    }
    if (path == null) {
      throw site.error(
          "pattern-type", "the type of " + tree.label() + " is open; state it, as in (i32 ...)");
    }
    return new Typing.Like(path);
  }
}
