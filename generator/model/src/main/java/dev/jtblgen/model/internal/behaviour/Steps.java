package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.behaviour.Item.Origin;
import dev.jtblgen.model.internal.behaviour.Item.Role;
import dev.jtblgen.model.internal.common.Values;
import dev.jtblgen.model.internal.instruction.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** The operators that order steps, choose between them and make names. */
final class Steps {
  private static final int ANY = Integer.MAX_VALUE;

  private Steps() {}

  static Optional<Item> translate(String word, List<Value.Argument> arguments, Scope scope) {
    if (word.equals("choose")) {
      return Optional.of(choose(arguments, scope));
    }
    Expr step =
        switch (word) {
          case "set" -> set(arguments, scope);
          case "in_order" -> block(arguments, scope);
          case "when", "unless" -> conditional(word, arguments, scope);
          case "for_each" -> forEach(arguments, scope);
          case "as_pattern" -> {
            scope.requireCount(word, arguments, 0, 0);
            yield scope.processor().instructions.pattern(scope);
          }
          case "skip_next", "system_call", "halt" -> {
            scope.requireCount(word, arguments, 0, 0);
            yield Expr.step(word);
          }
          default -> null;
        };
    return Optional.ofNullable(step).map(it -> Item.of(word, it));
  }

  static Expr sequence(List<Value> steps, Scope scope) {
    return block(
        steps.stream().map(it -> new Value.Argument(it, Optional.empty())).toList(), scope);
  }

  private static Expr block(List<Value.Argument> steps, Scope scope) {
    List<Expr> all = new ArrayList<>();
    steps.forEach(each -> all.add(scope.step(Dags.translate(each, scope))));
    return Expr.inOrder(all);
  }

  private static Expr set(List<Value.Argument> arguments, Scope scope) {
    scope.requireCount("set", arguments, 2, 2);
    Value.Argument target = arguments.get(0);
    Item value = Dags.translate(arguments.get(1), scope);
    if (target.name().isPresent() && scope.find(target.name().get()).isEmpty()) {
      return temporary(target.name().get(), target.value(), value, scope);
    }
    return set(Dags.translate(target, scope), value, scope);
  }

  static Expr set(Item place, Item value, Scope scope) {
    if (place.role() != Role.PLACE) {
      throw scope.error(
          place.word(),
          place.origin() instanceof Origin.OfOperand
              ? place.word() + " is an input, which no step sets; tie an output to it"
              : place.word().startsWith("$")
                  ? place.word() + " already has a value; take another name"
                  : "'" + place.word() + "' is not an output, a register or a part of one");
    }
    Type type =
        value.types().stream()
            .filter(place.types()::contains)
            .findFirst()
            .orElse(place.types().get(0));
    return Expr.step("set", scope.at(place, type), scope.at(value, type));
  }

  private static Expr temporary(String name, Value bound, Item value, Scope scope) {
    Item typed = value;
    if (bound instanceof Value.Def def && def.definition().isSubclassOf("ValueType")) {
      typed =
          Dags.typeOf(def.definition(), scope)
              .map(type -> Item.of(value.word(), scope.at(value, type)))
              .orElse(value);
    }
    List<Expr> steps = new ArrayList<>();
    if (typed.role() != Role.STABLE) {
      typed = Item.of(name, scope.translation.keep(name, scope.any(typed), steps));
    }
    scope.bind(name, typed.with(Role.STABLE));
    return Expr.inOrder(steps);
  }

  private static Expr conditional(String word, List<Value.Argument> arguments, Scope scope) {
    scope.requireCount(word, arguments, 2, ANY);
    Expr condition = scope.integer(Dags.translate(arguments.get(0), scope), Type.BIT);
    return headed(
        word, List.of(condition), block(arguments.subList(1, arguments.size()), scope.nested()));
  }

  /** A step that has the steps of {@code body} after its other operands. */
  static Expr headed(String head, List<Expr> first, Expr body) {
    return Expr.step(head, Stream.concat(first.stream(), body.steps().stream()).toList());
  }

  private static Item choose(List<Value.Argument> arguments, Scope scope) {
    scope.requireCount("choose", arguments, 3, ANY);
    Expr selector = selector(arguments.get(0), scope);
    List<Long> cases = new ArrayList<>();
    List<Item> entries = new ArrayList<>();
    for (int at = 1; at < arguments.size(); at++) {
      if (at < arguments.size() - 1) {
        cases.add(caseOf(arguments.get(at++), selector.type(), cases, scope));
      }
      entries.add(Dags.translate(arguments.get(at), scope.nested()));
    }
    Function<List<Expr>, List<Expr>> joined =
        values -> {
          List<Expr> operands = new ArrayList<>(List.of(selector));
          for (int at = 0; at < values.size(); at++) {
            if (at < cases.size()) {
              operands.add(Expr.word(cases.get(at).toString()));
            }
            operands.add(values.get(at));
          }
          return operands;
        };
    if (entries.get(0).isStep()) {
      return Item.of(
          "choose", Expr.step("choose", joined.apply(entries.stream().map(scope::step).toList())));
    }
    return Nodes.alike(
        "choose",
        entries,
        type -> true,
        scope,
        (type, values) -> Expr.of("choose", type, joined.apply(values)));
  }

  /** An operand of an enumeration selects by its case, whatever the case means. */
  private static Expr selector(Value.Argument argument, Scope scope) {
    Optional<Operand> operand = argument.name().flatMap(name -> Operands.enumerated(name, scope));
    if (operand.isPresent()) {
      return Operands.atom(operand.get().name(), Type.NUMBER);
    }
    return scope.integer(Dags.translate(argument, scope), Type.NUMBER);
  }

  private static long caseOf(Value.Argument label, Type type, List<Long> earlier, Scope scope) {
    String word = label.name().map(it -> "$" + it).orElse(label.value().toString());
    OptionalLong number =
        label.value() instanceof Value.Def def && def.definition().isSubclassOf("EnumCase")
            ? OptionalLong.of(def.definition().getInt("Value"))
            : Values.number(label.value());
    if (number.isEmpty()) {
      throw scope.error(word, "a case of 'choose' is an EnumCase or a number, not " + word);
    }
    if (!type.holds(number.getAsLong())) {
      throw scope.typeError(word, word + " does not fit " + type);
    }
    if (earlier.contains(number.getAsLong())) {
      throw scope.error(word, "'choose' has the case " + word + " twice");
    }
    return number.getAsLong();
  }

  private static Expr forEach(List<Value.Argument> arguments, Scope scope) {
    scope.requireCount("for_each", arguments, 4, ANY);
    Item list = Dags.translate(arguments.get(0), scope);
    Operand operand =
        (list.origin() instanceof Origin.OfOperand it ? it.declared() : Optional.<Operand>empty())
            .filter(it -> it.type().isSubclassOf("_RegisterList"))
            .orElseThrow(
                () -> scope.error(list.word(), "'" + list.word() + "' is not a list of registers"));
    Scope body = scope.nested();
    String className = scope.processor().nameOf(operand.type().getDef("Registers"));
    String register =
        bindInLoop(
            arguments.get(1),
            body,
            name ->
                scope
                    .processor()
                    .member(className, list.word(), scope, type -> Operands.atom(name, type))
                    .with(new Origin.OfOperand(name, Optional.empty(), true)));
    String index =
        bindInLoop(
            arguments.get(2),
            body,
            name ->
                Item.open(name, List.of(), type -> Operands.atom(name, type)).with(Role.STABLE));
    return headed(
        "for_each",
        Stream.of(className, "$" + operand.name(), "$" + register, "$" + index)
            .map(Expr::word)
            .toList(),
        block(arguments.subList(3, arguments.size()), body));
  }

  private static String bindInLoop(
      Value.Argument argument, Scope body, Function<String, Item> item) {
    Optional<String> name = argument.name().filter(it -> body.find(it).isEmpty());
    if (name.isEmpty()) {
      throw body.error("for_each", "'for_each' needs two new $names after its list");
    }
    String own = body.translation.fresh(name.get());
    body.bind(name.get(), item.apply(own));
    return own;
  }
}
