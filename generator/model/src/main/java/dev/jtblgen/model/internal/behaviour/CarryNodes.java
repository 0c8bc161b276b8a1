package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The values of the nodes of {@code Flags.td} that work on one word of a wide number. What they
 * leave in the flags is for other steps to say.
 */
final class CarryNodes {
  private CarryNodes() {}

  static Optional<Item> translate(Definition node, List<Item> items, Scope scope) {
    String word = node.name();
    if (scope.processor().machine.flags().isEmpty()
        || !word.matches("(add|sub|shl|srl)[ce]|srac")) {
      return Optional.empty();
    }
    if (word.equals("sube")) {
      throw scope.error(
          word,
          "'sube' does not say whether the carry is set for a borrow or for none; state the"
              + " difference, as in (set $d, (sub (sub $a, $b), (zext CF)))");
    }
    return Optional.of(
        Nodes.alike(
            word,
            items,
            Type::isScalarInteger,
            scope,
            (type, values) -> value(word, values, scope)));
  }

  private static Expr value(String word, List<Expr> values, Scope scope) {
    Type type = values.get(0).type();
    Expr right = values.size() > 1 ? values.get(1) : Expr.number(1, type);
    Expr plain = Expr.of(word.substring(0, 3), type, values.get(0), right);
    if (word.endsWith("c")) {
      return plain;
    }
    Expr carry = carry(word, scope).resized(type);
    return Expr.of(
        "add",
        type,
        plain,
        word.equals("srle")
            ? Expr.of("shl", type, carry, Expr.number(type.bits() - 1L, type))
            : carry);
  }

  private static Expr carry(String word, Scope scope) {
    Set<String> flags = scope.processor().machine.flags().orElseThrow().flags().keySet();
    List<String> used =
        scope.translation.instruction(word, scope).uses().stream().filter(flags::contains).toList();
    if (used.size() != 1) {
      throw scope.error(word, "'" + word + "' needs the carry as the only flag in Uses");
    }
    return scope.processor().register(used.get(0));
  }
}
