package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads, stores and atomic updates. */
final class Accesses {
  private static final Map<String, String> UPDATES =
      Map.of(
          "ADD", "add", "SUB", "sub", "AND", "and", "OR", "or", "XOR", "xor", "MIN", "smin", "MAX",
          "smax", "UMIN", "umin", "UMAX", "umax", "FADD", "fadd");

  private static final Pattern FRAGMENT =
      Pattern.compile("load|store|(?:zextload|extload|truncstore)i(8|16|32)");

  private Accesses() {}

  static Optional<Item> translate(Definition operator, List<Item> items, Scope scope) {
    String word = operator.name();
    // The library's fragments say in Java how many bytes they move, so they are known by name.
    if (operator.isSubclassOf("PatFrags")) {
      Matcher name = FRAGMENT.matcher(word);
      if (!name.matches()) {
        return Optional.empty();
      }
      Optional<Type> inMemory =
          Optional.ofNullable(name.group(1)).map(bits -> Type.integer(Integer.parseInt(bits)));
      return Optional.of(access(word, word.contains("store"), 0, inMemory, items, scope));
    }
    if (!operator.isSubclassOf("SDNode")) {
      return Optional.empty();
    }
    if (operator.getString("Opcode").startsWith("MemorySpace::")) {
      long space = operator.getDef("Space").getInt("Number");
      boolean stores = operator.isSubclassOf("StoreTo");
      Optional<Type> inMemory = Type.of(operator.getDef("MemoryType"));
      return Optional.of(
          access(stores ? "StoreTo" : "LoadFrom", stores, space, inMemory, items, scope));
    }
    String operation = operator.findString("Operation").orElse("");
    return switch (operation) {
      case "LOAD", "STORE" ->
          throw scope.error(
              word,
              "'%s' does not say how many bytes it moves; build on a fragment such as 'load' or 'truncstorei8'"
                  .formatted(word));
      case "POST_INCREMENT", "PRE_INCREMENT" -> Optional.of(increment(word, items, scope));
      case "ATOMIC_FENCE" -> Optional.of(Item.of(word, Expr.inOrder(List.of())));
      default ->
          operation.startsWith("ATOMIC_")
              ? atomic(word, operation, items, scope)
              : Optional.empty();
    };
  }

  private static Item access(
      String word,
      boolean stores,
      long space,
      Optional<Type> inMemory,
      List<Item> items,
      Scope scope) {
    int count = stores ? 2 : 1;
    scope.requireCount(word, items, count, count);
    Expr address = scope.address(items.get(count - 1));
    if (stores) {
      Item item = items.get(0);
      Expr value = inMemory.isPresent() ? scope.integer(item, inMemory.get()) : scope.any(item);
      Type type = inMemory.orElse(value.type());
      requireFit(word, type, value.type(), scope);
      return Item.of(word, store(space, value.resized(type), address));
    }
    return Item.open(
        word,
        inMemory.stream().toList(),
        type -> {
          requireFit(word, inMemory.orElse(type), type, scope);
          return load(space, inMemory.orElse(type), address).resized(type);
        });
  }

  private static void requireFit(String word, Type inMemory, Type held, Scope scope) {
    boolean fits =
        held.equals(inMemory) || (held.isScalarInteger() && held.bits() > inMemory.bits());
    if (!fits || inMemory.bits() % Byte.SIZE != 0) {
      throw scope.typeError(word, "'" + word + "' does not work on " + held);
    }
  }

  static Expr load(long space, Type type, Expr address) {
    return Expr.of("load", type, withSpace(space, address));
  }

  static Expr store(long space, Expr value, Expr address) {
    return Expr.step("store", withSpace(space, value, address));
  }

  private static List<Expr> withSpace(long space, Expr... operands) {
    List<Expr> all = new ArrayList<>(List.of(operands));
    if (space != 0) {
      all.add(Expr.word(Long.toString(space)));
    }
    return all;
  }

  private static Item increment(String word, List<Item> items, Scope scope) {
    scope.requireCount(word, items, 2, 2);
    Item pointer = items.get(0);
    Item place = Operands.movedPointer(pointer, word, scope);
    List<Expr> steps = new ArrayList<>();
    Expr before = scope.translation.keep("pointer", scope.address(pointer), steps);
    Type type = before.type();
    Expr sum = Expr.of("add", type, before, scope.at(items.get(1), type));
    Expr after = scope.translation.keep("moved", sum, steps);
    steps.add(Expr.step("set", scope.at(place, type), after));
    return Item.of(word, (word.equals("pre_inc") ? after : before).after(steps));
  }

  /**
   * An atomic update is a plain load and store, since the behaviour describes a single processor.
   */
  private static Optional<Item> atomic(
      String word, String operation, List<Item> items, Scope scope) {
    String update = UPDATES.get(operation.replaceFirst("^ATOMIC_LOAD_", ""));
    boolean isSwap = operation.matches("ATOMIC_(CMP_)?SWAP");
    if (!isSwap && update == null) {
      return Optional.empty();
    }
    int count = operation.equals("ATOMIC_CMP_SWAP") ? 3 : 2;
    scope.requireCount(word, items, count, count);
    return Optional.of(
        Nodes.alike(
            word,
            items.subList(1, count),
            type -> type.bits() % Byte.SIZE == 0 && type.isFloat() == "fadd".equals(update),
            scope,
            (type, values) -> {
              List<Expr> steps = new ArrayList<>();
              Expr address = scope.translation.keep("address", scope.address(items.get(0)), steps);
              Expr old = scope.translation.keep("old", load(0, type, address), steps);
              Expr last = values.get(values.size() - 1);
              Expr store =
                  store(0, update == null ? last : Expr.of(update, type, old, last), address);
              steps.add(
                  count == 2
                      ? store
                      : Expr.step("when", Expr.of("seteq", Type.BIT, old, values.get(0)), store));
              return old.after(steps);
            }));
  }
}
