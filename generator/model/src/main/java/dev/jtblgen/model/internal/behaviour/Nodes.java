package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** The nodes of patterns that compute a value from their operands alone. */
final class Nodes {
  private static final Predicate<Type> INTEGERS = type -> !type.isFloat();

  /** These have the profile of arithmetic, but their operands do not decide their values. */
  private static final Set<String> NOT_ARITHMETIC =
      Set.of("TO_GENERIC", "FROM_GENERIC", "DYNAMIC_STACKALLOC");

  private static final Set<String> ARITHMETIC_PROFILES =
      Set.of(
          "SDTIntUnaryOp",
          "SDTIntBinOp",
          "SDTIntShiftDOp",
          "SDTFPUnaryOp",
          "SDTFPBinOp",
          "SDTFPTernaryOp");

  private Nodes() {}

  static Optional<Item> translate(Definition node, List<Item> items, Scope scope) {
    if (!node.isSubclassOf("SDNode")) {
      return Optional.empty();
    }
    String word = node.name();
    int count = (int) node.getDef("TypeProfile").getInt("NumOperands");
    scope.requireCount(word, items, Math.max(count, 0), count < 0 ? Integer.MAX_VALUE : count);
    if (!node.isSubclassOf("GenericNode")) {
      return CarryNodes.translate(node, items, scope);
    }
    String operation = node.getString("Operation");
    String head = operation.toLowerCase(Locale.ROOT);
    return switch (operation) {
      case "SHL", "SRL", "SRA", "ROTL", "ROTR" -> Optional.of(shift(word, head, items, scope));
      case "SETCC" -> Optional.of(comparison(items, scope));
      case "SELECT" -> Optional.of(select(items, scope));
      default ->
          Conversions.translate(word, operation, items, scope)
              .or(() -> arithmetic(node, head, items, scope));
    };
  }

  private static Optional<Item> arithmetic(
      Definition node, String head, List<Item> items, Scope scope) {
    String profile = node.getDef("TypeProfile").name();
    if (!ARITHMETIC_PROFILES.contains(profile)
        || NOT_ARITHMETIC.contains(node.getString("Operation"))) {
      return Optional.empty();
    }
    Predicate<Type> takes =
        profile.startsWith("SDTFP")
            ? Type::isFloat
            : head.equals("bswap") ? INTEGERS.and(it -> it.element().bits() % 16 == 0) : INTEGERS;
    return Optional.of(
        alike(node.name(), items, takes, scope, (type, values) -> Expr.of(head, type, values)));
  }

  /** A value that has the one type of all its {@code items}, and is open if they all are. */
  static Item alike(
      String word,
      List<Item> items,
      Predicate<Type> takes,
      Scope scope,
      BiFunction<Type, List<Expr>, Expr> maker) {
    Function<Type, Expr> checked =
        type -> {
          if (!takes.test(type)) {
            throw scope.typeError(word, "'" + word + "' does not work on " + type);
          }
          return maker.apply(type, items.stream().map(each -> scope.at(each, type)).toList());
        };
    Optional<Item> fixed = items.stream().filter(Item::isFixed).findFirst();
    if (fixed.isPresent()) {
      return Item.of(word, checked.apply(scope.any(fixed.get()).type()));
    }
    List<Type> preferred =
        items.stream().flatMap(each -> each.types().stream()).filter(takes).distinct().toList();
    return Item.open(word, preferred, checked);
  }

  /** Two values of one type, which their user does not decide. */
  static List<Expr> pair(String word, List<Item> items, Predicate<Type> takes, Scope scope) {
    Item both = alike(word, items, takes, scope, (type, values) -> Expr.of(word, type, values));
    if (both.types().isEmpty() && items.stream().allMatch(it -> it.role() == Item.Role.STABLE)) {
      return scope.at(both, Type.NUMBER).operands();
    }
    if (both.types().isEmpty()) {
      scope.any(items.get(0));
    }
    return scope.any(both).operands();
  }

  private static Item shift(String word, String head, List<Item> items, Scope scope) {
    Item amount = items.get(1);
    return alike(
        word,
        items.subList(0, 1),
        INTEGERS,
        scope,
        (type, values) ->
            Expr.of(
                head,
                type,
                values.get(0),
                type.lanes() > 1
                    ? scope.at(amount, type)
                    : scope.integer(amount, amountType(type))));
  }

  /**
   * The type of a literal shift amount. It has at least 8 bits, so that a narrow value cannot
   * truncate it.
   */
  private static Type amountType(Type shifted) {
    return shifted.bits() < Byte.SIZE ? Type.integer(Byte.SIZE) : shifted;
  }

  private static Item comparison(List<Item> items, Scope scope) {
    Item code = items.get(2);
    String head =
        code.record("CondCode")
            .orElseThrow(() -> scope.error(code.word(), "'" + code.word() + "' is not a CondCode"))
            .name()
            .toLowerCase(Locale.ROOT);
    boolean needsFloats =
        head.startsWith("seto") || Set.of("setuo", "setueq", "setune").contains(head);
    List<Expr> operands =
        pair(
            head,
            items.subList(0, 2),
            it -> it.lanes() == 1 && (it.isFloat() || !needsFloats),
            scope);
    Expr truth = Expr.of(head, Type.BIT, operands);
    return Item.open(
        head, List.of(Type.BIT), type -> type.isScalarInteger() ? truth.resized(type) : truth);
  }

  private static Item select(List<Item> items, Scope scope) {
    Expr condition = scope.integer(items.get(0), Type.BIT);
    return alike(
        "select",
        items.subList(1, 3),
        type -> true,
        scope,
        (type, values) -> Expr.of("select", type, condition, values.get(0), values.get(1)));
  }
}
