package dev.jtblgen.model.internal.pattern;

import dev.jtblgen.lang.Definition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the forms of a tree in which commutative nodes have their operands swapped. */
final class Commutation {
  private Commutation() {}

  /** The tree as written comes first. Forms that would match the same graphs are left out. */
  static List<Tree> forms(Tree tree, Site site) {
    List<String> names = new ArrayList<>();
    collectNames(tree, names);
    Set<String> repeated = new HashSet<>();
    names.stream().filter(name -> Collections.frequency(names, name) > 1).forEach(repeated::add);
    return forms(tree, repeated, site);
  }

  private static void collectNames(Tree tree, List<String> names) {
    names.addAll(tree.names());
    tree.operands().forEach(operand -> collectNames(operand, names));
  }

  private static List<Tree> forms(Tree tree, Set<String> repeated, Site site) {
    boolean commutes = tree.kind() == Tree.Kind.NODE && tree.nodeSignature().isCommutative();
    List<List<Tree>> choices =
        tree.operands().stream().map(operand -> forms(operand, repeated, site)).toList();
    Map<String, Tree> forms = new LinkedHashMap<>();
    for (List<Tree> operands : TreeParser.combinations(choices, site)) {
      List<Tree> candidates = new ArrayList<>(List.of(tree.withOperands(operands)));
      // The code generator has put the constant of a generic node on the right.
      if (commutes && !(operands.get(1).isConstant() && tree.operator().hasField("Operation"))) {
        List<Tree> swapped = new ArrayList<>(operands);
        Collections.swap(swapped, 0, 1);
        candidates.add(tree.withOperands(swapped));
      }
      candidates.forEach(form -> forms.putIfAbsent(outline(form, repeated), form));
    }
    return List.copyOf(forms.values());
  }

  /**
   * A key that is equal for trees that match the same graphs. It has a leaf's type only under a
   * unary node, since elsewhere the parent's type decides the leaf's.
   */
  private static String outline(Tree tree, Set<String> repeated) {
    return List.of(
            tree.kind(),
            tree.record() == null ? tree.value() : tree.operator().name(),
            tree.names().stream().filter(repeated::contains).toList(),
            tree.fragments().stream().map(Definition::name).toList(),
            tree.operands().stream()
                .map(
                    operand ->
                        outline(operand, repeated)
                            + (tree.operands().size() == 1 ? boundsOf(operand) : ""))
                .toList())
        .toString();
  }

  private static String boundsOf(Tree tree) {
    return tree.bounds().stream().map(ValueTypes::allowedBy).toList().toString();
  }
}
