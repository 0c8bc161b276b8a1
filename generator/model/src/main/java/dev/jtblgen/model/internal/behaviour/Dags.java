package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.behaviour.Item.Origin;
import dev.jtblgen.model.internal.behaviour.Item.Role;
import dev.jtblgen.model.internal.common.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Translates a dag: resolves its names and leaves, and hands each operator to its own class. */
final class Dags {
  private Dags() {}

  static Item translate(Value value, Scope scope) {
    return translate(new Value.Argument(value, Optional.empty()), scope);
  }

  static Item translate(Value.Argument argument, Scope scope) {
    return scope.translation.bounded(
        scope,
        () ->
            argument.name().isPresent()
                ? named(argument.name().get(), argument.value(), scope)
                : unnamed(argument.value(), scope));
  }

  static List<Item> translateAll(List<Value.Argument> arguments, Scope scope) {
    List<Item> items = new ArrayList<>();
    arguments.forEach(each -> items.add(translate(each, scope)));
    return items;
  }

  private static Item named(String name, Value bound, Scope scope) {
    // In (i32 imm):$x the dag is a leaf of a pattern, and only its type matters here.
    Value limit = bound instanceof Value.Dag dag ? dag.operator() : bound;
    if (!(limit instanceof Value.Def def)) {
      return scope.require(name);
    }
    Definition record = def.definition();
    if (record.isSubclassOf("ComplexPattern")) {
      return Operands.complex(record, name, scope);
    }
    if (bound instanceof Value.Dag && !record.isSubclassOf("ValueType")) {
      throw scope.error("$" + name, "a computed value gets a name from (set $" + name + ", ...)");
    }
    Item item = scope.require(name);
    if (record.isSubclassOf("PatFrags")
        && !record.getDef("OperandTransform").name().equals("NOOP_SDNodeXForm")
        && item.role() == Role.STABLE) {
      throw scope.error(
          record.name(),
          "only Java says how '%s' makes the operand $%s; give that operand a meaning"
              .formatted(record.name(), name));
    }
    return record.isSubclassOf("ValueType") ? typed(record, item, scope) : item;
  }

  private static Item typed(Definition type, Item item, Scope scope) {
    return typeOf(type, scope).map(it -> scope.stated(item, it)).orElse(item);
  }

  static Optional<Type> typeOf(Definition type, Scope scope) {
    return type.name().equals("iPTR") ? Optional.of(scope.processor().pointer()) : Type.of(type);
  }

  private static Item unnamed(Value value, Scope scope) {
    if (value instanceof Value.Dag dag) {
      Definition operator =
          dag.operatorDef()
              .orElseThrow(() -> scope.error("(", dag.operator() + " is not an operator"));
      return apply(operator, dag.arguments(), scope);
    }
    if (value instanceof Value.Def def) {
      Definition record = def.definition();
      return Stream.of("ValueType", "CondCode", "RegisterClass").anyMatch(record::isSubclassOf)
          ? Item.of(record.name(), Expr.word(record.name()))
              .with(Role.STABLE)
              .with(new Origin.Named(record))
          : apply(record, List.of(), scope);
    }
    long number =
        Values.number(value)
            .orElseThrow(() -> scope.error(value.toString(), value + " is not a number or a name"));
    return literal(number, scope);
  }

  static Item literal(long number, Scope scope) {
    String word = Long.toString(number);
    return Item.open(
            word,
            List.of(),
            type -> {
              if (!type.isFloat() && !type.holds(number)) {
                throw scope.typeError(word, number + " does not fit " + type);
              }
              return Expr.number(number, type);
            })
        .with(Role.STABLE)
        .with(new Origin.Literal(number));
  }

  private static Item apply(Definition operator, List<Value.Argument> arguments, Scope scope) {
    String word = operator.name();
    Processor processor = scope.processor();
    if (word.equals("set") || operator.isSubclassOf("_BehaviourOperator")) {
      return Steps.translate(word, arguments, scope)
          .orElseGet(() -> Helpers.translate(word, translateAll(arguments, scope), scope));
    }
    if (operator.isSubclassOf("Instruction")) {
      return Item.of(word, processor.instructions.invocation(operator, arguments, scope));
    }
    List<Item> items = translateAll(arguments, scope);
    if (operator.isSubclassOf("ValueType")) {
      scope.requireCount(word, items, 1, 1);
      return typed(operator, items.get(0), scope);
    }
    if (operator.isSubclassOf("Register")) {
      scope.requireCount(word, items, 0, 0);
      return processor.register(processor.nameOf(operator), scope).with(new Origin.Named(operator));
    }
    if (operator.isSubclassOf("EnumCase")) {
      scope.requireCount(word, items, 0, 0);
      return processor
          .meanings
          .ofCase(operator, scope)
          .map(it -> Item.of(word, it))
          .orElseGet(() -> literal(operator.getInt("Value"), scope));
    }
    return Accesses.translate(operator, items, scope)
        .or(() -> Fragments.translate(operator, items, scope))
        .or(() -> Jumps.translate(operator, items, scope))
        .or(() -> Nodes.translate(operator, items, scope))
        .orElseThrow(() -> scope.error(word, whyNot(operator)));
  }

  private static String whyNot(Definition operator) {
    String word = "'" + operator.name() + "'";
    if (operator.isSubclassOf("Comparison")) {
      return word + " does not say what each flag becomes";
    }
    return operator.isSubclassOf("SDPatternOperator")
        ? "nothing says what " + word + " computes"
        : word + " is neither a value nor a step";
  }
}
