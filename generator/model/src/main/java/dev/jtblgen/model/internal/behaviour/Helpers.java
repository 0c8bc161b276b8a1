package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.model.internal.behaviour.Item.Origin;
import dev.jtblgen.model.internal.behaviour.Item.Role;
import java.util.ArrayList;
import java.util.List;

/** The values that {@code Behaviour.td} adds to the nodes of patterns. */
final class Helpers {
  private static final int WIDEST = 4096;

  private Helpers() {}

  static Item translate(String word, List<Item> items, Scope scope) {
    switch (word) {
      case "this_pc", "next_pc" -> {
        scope.requireCount(word, items, 0, 0);
        scope.translation.instruction(word, scope);
        return Item.of(word, Expr.of(word, scope.processor().address())).with(Role.STABLE);
      }
      case "slice" -> {
        scope.requireCount(word, items, 3, 3);
        return slice(
            word, items.get(0), number(items.get(1), scope), number(items.get(2), scope), scope);
      }
      case "sign_of" -> {
        scope.requireCount(word, items, 1, 1);
        Expr whole = scope.integer(items.get(0));
        Expr top = Expr.number(whole.type().bits() - 1L, Type.integer(Integer.SIZE));
        return part(word, items.get(0), whole, top, Type.BIT);
      }
      case "bit_at" -> {
        scope.requireCount(word, items, 2, 2);
        Item whole = items.get(0);
        return items.get(1).origin() instanceof Origin.Literal index
            ? slice(word, whole, index.value(), index.value(), scope)
            : part(
                word,
                whole,
                bits(whole, scope),
                scope.integer(items.get(1), Type.NUMBER),
                Type.BIT);
      }
      case "concat" -> {
        scope.requireCount(word, items, 1, Integer.MAX_VALUE);
        return concat(items, scope);
      }
      case "add_carry", "add_overflow", "sub_borrow", "sub_overflow" -> {
        scope.requireCount(word, items, 2, 3);
        return carry(word, items, scope);
      }
      case "number_of" -> {
        scope.requireCount(word, items, 1, 1);
        return Operands.number(items.get(0), scope);
      }
      case "register_at" -> {
        scope.requireCount(word, items, 2, 2);
        return registerAt(items.get(0), items.get(1), scope);
      }
      default -> throw scope.error(word, "'" + word + "' is neither a value nor a step");
    }
  }

  private static long number(Item item, Scope scope) {
    if (item.origin() instanceof Origin.Literal literal) {
      return literal.value();
    }
    throw scope.error(
        item.word(), "the ends of a slice are numbers, and '" + item.word() + "' is none");
  }

  /** The integer that bits are extracted from. A number that fits any type gets the widest type. */
  private static Expr bits(Item whole, Scope scope) {
    return whole.role() == Role.STABLE ? scope.integer(whole, Type.NUMBER) : scope.integer(whole);
  }

  private static Item slice(String word, Item item, long high, long low, Scope scope) {
    Expr whole = bits(item, scope);
    if (low < 0 || high < low || high >= whole.type().bits()) {
      throw scope.typeError(
          word,
          "'%s' is %s, and has no %s"
              .formatted(
                  item.word(),
                  whole.type(),
                  high == low ? "bit " + low : "bits " + high + " down to " + low));
    }
    Expr offset = Expr.number(low, Type.integer(Integer.SIZE));
    return part(word, item, whole, offset, Type.integer((int) (high - low + 1)));
  }

  private static Item part(String word, Item item, Expr whole, Expr offset, Type type) {
    return Item.of(word, Expr.of("bits", type, whole, offset))
        .with(item.role() == Role.PLACE ? Role.PLACE : Role.COMPUTED);
  }

  private static Item concat(List<Item> items, Scope scope) {
    List<Expr> parts = items.stream().map(scope::integer).toList();
    int bits = parts.stream().mapToInt(each -> each.type().bits()).sum();
    if (bits > WIDEST) {
      throw scope.typeError("concat", "a value has at most " + WIDEST + " bits");
    }
    boolean isPlace = items.stream().allMatch(each -> each.role() == Role.PLACE);
    return Item.of("concat", Expr.of("concat", Type.integer(bits), parts))
        .with(isPlace ? Role.PLACE : Role.COMPUTED);
  }

  private static Item carry(String word, List<Item> items, Scope scope) {
    List<Expr> operands =
        new ArrayList<>(Nodes.pair(word, items.subList(0, 2), Type::isScalarInteger, scope));
    if (items.size() > 2) {
      operands.add(scope.at(items.get(2), Type.BIT));
    }
    return Item.of(word, Expr.of(word, Type.BIT, operands));
  }

  private static Item registerAt(Item registers, Item number, Scope scope) {
    String className =
        registers
            .record("RegisterClass")
            .map(scope.processor()::nameOf)
            .orElseThrow(
                () ->
                    scope.error(
                        registers.word(), "'" + registers.word() + "' is not a RegisterClass"));
    Expr index = scope.integer(number, Type.NUMBER);
    return scope
        .processor()
        .member(
            className,
            "register_at",
            scope,
            type -> Expr.of("register_at", type, Expr.word(className), index));
  }
}
