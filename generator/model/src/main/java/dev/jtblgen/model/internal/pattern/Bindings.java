package dev.jtblgen.model.internal.pattern;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.WordLocator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The variables of a source tree. */
final class Bindings {
  private final Map<String, Tree> trees = new TreeMap<>();

  Bindings(Tree source) {
    for (Tree tree : source.all()) {
      for (String name : tree.names()) {
        trees.merge(name, tree, (old, next) -> old.kind() == Tree.Kind.ANYTHING ? next : old);
      }
    }
  }

  /** What the variable of a result stands for. */
  Tree require(Tree variable, Site site) {
    if (variable.names().isEmpty()) {
      throw site.error("pattern", "a value in a result needs a $name");
    }
    String name = variable.names().get(0);
    Tree bound = trees.get(name);
    if (bound == null) {
      throw WordLocator.suggest(
          site.error("unknown-operand", "the pattern matches no $" + name),
          site.record(),
          name,
          trees.keySet());
    }
    return bound;
  }

  /** What a variable stands for, once {@link #require} has accepted it. */
  Tree get(String name) {
    return requireNonNull(trees.get(name));
  }

  /** The fragments that the variable names as a whole, as {@code simm6} in {@code simm6:$i}. */
  List<Definition> fragmentsOf(String name) {
    Tree bound = trees.get(name);
    return bound == null ? List.of() : bound.fragments();
  }

  Set<String> names() {
    return trees.keySet();
  }
}
