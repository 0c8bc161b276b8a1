package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.behaviour.Item.Role;
import dev.jtblgen.model.internal.common.Description;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Expands a {@code PatFrag} or a {@code BehaviourFrag} where it is used. */
final class Fragments {
  private static final Set<String> SETTERS = Set.of("set", "post_inc", "pre_inc");

  private Fragments() {}

  static Optional<Item> translate(Definition fragment, List<Item> arguments, Scope user) {
    if (!fragment.isSubclassOf("PatFrags") && !isStated(fragment, user)) {
      return Optional.empty();
    }
    return Optional.of(
        user.translation.inside(fragment, user, () -> expand(fragment, arguments, user)));
  }

  private static boolean isStated(Definition record, Scope scope) {
    return scope.processor().library.is(record, "BehaviourFrag");
  }

  private static Item expand(Definition fragment, List<Item> arguments, Scope user) {
    String word = fragment.name();
    boolean isStated = isStated(fragment, user);
    // All the alternatives of a PatFrags select one instruction, so they compute the same.
    List<Value> body =
        isStated
            ? fragment.getList("Behaviour")
            : fragment.getList("Fragments").stream().limit(1).toList();
    List<String> parameters = parameters(fragment);
    user.requireCount(word, arguments, parameters.size(), parameters.size());
    Scope scope = isStated ? Scope.closed(user.translation, fragment, "Behaviour") : user.closed();
    List<List<Expr>> kept = new ArrayList<>();
    for (int at = 0; at < parameters.size(); at++) {
      String name = parameters.get(at);
      Item argument = arguments.get(at);
      List<Expr> own = new ArrayList<>();
      kept.add(own);
      boolean isPassedAsItIs =
          argument.role() == Role.STABLE
              || (isStated ? sets(fragment, name, user, new HashSet<>()) : uses(body, name) <= 1);
      scope.bind(name, isPassedAsItIs ? argument : computedOnce(name, argument, own, user));
    }
    List<Expr> steps = new ArrayList<>();
    Supplier<List<Expr>> all =
        () -> Stream.concat(kept.stream().flatMap(List::stream), steps.stream()).toList();
    for (int at = 0; at < body.size(); at++) {
      Item entry = Dags.translate(body.get(at), scope);
      if (at == body.size() - 1 && !entry.isStep()) {
        Item value = entry.called(word).madeBy(type -> entry.maker().apply(type).after(all.get()));
        return value.with(Role.COMPUTED).with(new Item.Origin.Other());
      }
      steps.add(scope.step(entry));
    }
    return Item.of(word, Expr.inOrder(all.get()));
  }

  /**
   * Evaluates an argument only once. If its type is open, the first use decides it, and {@code
   * steps} then hold the value.
   */
  private static Item computedOnce(String name, Item argument, List<Expr> steps, Scope user) {
    Function<Type, Expr> maker =
        type ->
            steps.isEmpty()
                ? user.translation.keep(name, user.at(argument, type), steps)
                : steps.get(0).operands().get(0);
    if (argument.isFixed()) {
      Expr temporary = user.translation.keep(name, user.any(argument), steps);
      return argument.madeBy(type -> temporary).with(Role.STABLE);
    }
    return argument.madeBy(maker).with(Role.STABLE);
  }

  private static List<String> parameters(Definition fragment) {
    List<String> names = new ArrayList<>();
    for (Value.Argument each : fragment.getDag("Operands").arguments()) {
      if (each.name().isEmpty() || names.contains(each.name().get())) {
        throw Description.error(
            fragment, "Operands", Scope.TAG, "each parameter needs a $name of its own");
      }
      names.add(each.name().get());
    }
    return names;
  }

  private static long uses(List<Value> values, String name) {
    long count = 0;
    for (Value value : values) {
      if (value instanceof Value.Dag dag) {
        for (Value.Argument each : dag.arguments()) {
          count += each.name().equals(Optional.of(name)) ? 1 : uses(List.of(each.value()), name);
        }
      }
    }
    return count;
  }

  /** Whether a fragment sets a parameter, itself or through another fragment. */
  private static boolean sets(Definition fragment, String name, Scope user, Set<String> seen) {
    return seen.add(fragment.name() + " " + name)
        && fragment.getList("Behaviour").stream().anyMatch(it -> sets(it, name, user, seen));
  }

  private static boolean sets(Value value, String name, Scope user, Set<String> seen) {
    if (!(value instanceof Value.Dag dag) || dag.operatorDef().isEmpty()) {
      return false;
    }
    Definition operator = dag.operatorDef().get();
    List<String> inner = isStated(operator, user) ? parameters(operator) : List.of();
    for (int at = 0; at < dag.arguments().size(); at++) {
      Value.Argument argument = dag.arguments().get(at);
      boolean isSet =
          isPlace(argument, name)
              && (at < inner.size()
                  ? sets(operator, inner.get(at), user, seen)
                  : at == 0 && SETTERS.contains(operator.name()));
      if (isSet || sets(argument.value(), name, user, seen)) {
        return true;
      }
    }
    return false;
  }

  /** Whether setting {@code place} changes what {@code name} stands for. */
  private static boolean isPlace(Value.Argument place, String name) {
    if (!(place.value() instanceof Value.Dag dag)) {
      return place.name().equals(Optional.of(name));
    }
    String operator = dag.operator().toString();
    int count = operator.equals("concat") ? dag.arguments().size() : 1;
    return dag.arguments().stream().limit(count).anyMatch(each -> isPlace(each, name));
  }
}
