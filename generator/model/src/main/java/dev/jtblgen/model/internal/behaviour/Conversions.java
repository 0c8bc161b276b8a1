package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.diagnostic.DiagnosticException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The nodes whose result has another type than their operands. */
final class Conversions {
  private Conversions() {}

  static Optional<Item> translate(String word, String operation, List<Item> items, Scope scope) {
    Conversion with = new Conversion(word, items, scope);
    String head = operation.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(
        switch (operation) {
          case "ZERO_EXTEND", "ANY_EXTEND" -> with.lanes("zext", false, false, (a, b) -> a <= b);
          case "SIGN_EXTEND" -> with.lanes("sext", false, false, (a, b) -> a <= b);
          case "TRUNCATE" -> with.lanes("trunc", false, false, (a, b) -> a >= b);
          case "FP_EXTEND" -> with.lanes(head, true, true, (a, b) -> a < b);
          case "FP_ROUND" -> with.lanes(head, true, true, (a, b) -> a > b);
          case "SINT_TO_FP", "UINT_TO_FP" -> with.lanes(head, false, true, (a, b) -> true);
          case "FP_TO_SINT", "FP_TO_UINT" -> with.lanes(head, true, false, (a, b) -> true);
          case "BITCAST" -> with.cast();
          case "SIGN_EXTEND_INREG" -> with.extendInRegister();
          case "BUILD_PAIR" -> with.pair();
          case "EXTRACT_ELEMENT" -> with.half();
          case "EXTRACT_VECTOR_ELT" -> with.lane();
          case "INSERT_VECTOR_ELT" -> with.insertion();
          case "SPLAT_VECTOR", "BUILD_VECTOR" -> with.vector(head);
          default -> null;
        });
  }

  private record Conversion(String word, List<Item> items, Scope scope) {
    /** Converts each lane. {@code widths} tests the bits before and after. */
    Item lanes(
        String head, boolean fromFloat, boolean toFloat, BiPredicate<Integer, Integer> widths) {
      Item item = items.get(0);
      return Item.open(
          word,
          List.of(),
          to -> {
            Predicate<Type> fits =
                from ->
                    from.isFloat() == fromFloat
                        && to.isFloat() == toFloat
                        && from.lanes() == to.lanes()
                        && widths.test(from.bits(), to.bits());
            Expr value = operand(item, fits, to);
            return value.type().equals(to) ? value : Expr.of(head, to, value);
          });
    }

    private Expr operand(Item item, Predicate<Type> fits, Type to) {
      Expr value =
          item.types().stream()
              .filter(fits)
              .findFirst()
              .map(type -> scope.at(item, type))
              .orElseGet(() -> scope.any(item));
      if (!fits.test(value.type())) {
        throw cannotMake(to, value.type());
      }
      return value;
    }

    private DiagnosticException cannotMake(Type to, Type from) {
      return scope.typeError(word, "'%s' cannot make %s of %s".formatted(word, to, from));
    }

    Item cast() {
      Item item = items.get(0);
      return Item.open(
          word,
          List.of(),
          to ->
              Expr.of(
                  "bitcast",
                  to,
                  item.types().isEmpty() && to.isFloat()
                      ? scope.at(item, Type.integer(to.bits()))
                      : operand(item, from -> from.bits() == to.bits(), to)));
    }

    Item extendInRegister() {
      Item name = items.get(1);
      Type narrow =
          name.record("ValueType")
              .flatMap(Type::of)
              .filter(Type::isScalarInteger)
              .orElseThrow(
                  () -> scope.error(name.word(), "'" + name.word() + "' is not an integer type"));
      return Nodes.alike(
          word,
          items.subList(0, 1),
          type -> type.isScalarInteger() && type.bits() > narrow.bits(),
          scope,
          (type, values) -> {
            Expr value = values.get(0);
            boolean isWidened =
                value.name().equals("zext") && value.operands().get(0).type().equals(narrow);
            return Expr.of(
                "sext", type, isWidened ? value.operands().get(0) : value.resized(narrow));
          });
    }

    Item pair() {
      List<Expr> halves = Nodes.pair(word, items, Type::isScalarInteger, scope);
      Type both = Type.integer(2 * halves.get(0).type().bits());
      Expr joined = Expr.of("concat", both, halves.get(1), halves.get(0));
      return Item.open(
          word,
          List.of(both),
          to -> to.bits() == both.bits() ? Expr.of("bitcast", to, joined) : joined);
    }

    Item half() {
      Expr whole = scope.any(items.get(0));
      int bits = whole.type().bits();
      Type type = Type.integer(Integer.SIZE);
      Expr offset =
          Expr.of(
              "mul",
              type,
              scope.integer(items.get(1), type).resized(type),
              Expr.number(bits / 2, type));
      return Item.of(
          word,
          Expr.of(
              "bits",
              Type.integer(bits / 2),
              Expr.of("bitcast", Type.integer(bits), whole),
              offset));
    }

    Item lane() {
      Expr vector = vectorOperand();
      return Item.of(
          word,
          Expr.of("extract_vector_elt", vector.type().element(), vector, index(items.get(1))));
    }

    Item insertion() {
      Expr vector = vectorOperand();
      Expr value = scope.at(items.get(1), vector.type().element());
      return Item.of(
          word, Expr.of("insert_vector_elt", vector.type(), vector, value, index(items.get(2))));
    }

    private Expr vectorOperand() {
      Expr vector = scope.any(items.get(0));
      if (vector.type().lanes() == 1) {
        throw scope.typeError(word, "'" + word + "' does not work on " + vector.type());
      }
      return vector;
    }

    private Expr index(Item item) {
      Type type = Type.integer(Integer.SIZE);
      return scope.integer(item, type).resized(type);
    }

    Item vector(String head) {
      return Item.open(
          word,
          List.of(),
          to -> {
            if (to.lanes() == 1 || (head.equals("build_vector") && to.lanes() != items.size())) {
              throw scope.typeError(word, "'" + word + "' cannot make " + to);
            }
            return Expr.of(head, to, items.stream().map(it -> scope.at(it, to.element())).toList());
          });
    }
  }
}
