package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.Inference;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Overloads;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The method that a call chose, and its arguments, converted.
 *
 * @param result the type of the call's value
 */
record Arguments(MethodSymbol method, List<Value> values, Type result) {
  /** Chooses among {@code methods}, which are members of {@code receiver}. */
  static Arguments bind(
      List<MethodSymbol> methods, Type.Declared receiver, List<Expression> written, Scope scope) {
    @Nullable Value[] known = new Value[written.size()];
    List<Overloads.Argument> shapes = new ArrayList<>(known.length);
    for (int index = 0; index < known.length; index++) {
      Expression argument = written.get(index);
      if (Functions.isFunction(argument)) {
        shapes.add(new Overloads.Argument.Function(Functions.arityOf(argument)));
      } else {
        Value value = Expressions.compile(argument, scope);
        known[index] = value;
        shapes.add(new Overloads.Argument.Typed(value.type()));
      }
    }
    Overloads.Choice choice = Overloads.choose(methods, shapes);
    MethodSymbol.Signature signature = Inference.signature(choice.method(), receiver);
    Inference inference = new Inference();
    List<Value> values = new ArrayList<>(known.length);
    for (int index = 0; index < known.length; index++) {
      Type wanted = choice.parameter(signature.parameters(), index);
      Value value = known[index];
      values.add(
          value == null
              ? Functions.compile(written.get(index), wanted, scope)
              : Conversions.pass(value, wanted, inference, scope));
    }
    if (choice.isSpread()) {
      gatherLast(choice.method().erasure().parameters(), values);
    }
    return new Arguments(choice.method(), values, inference.solve(signature.result()));
  }

  private static void gatherLast(List<Type> parameters, List<Value> values) {
    int last = parameters.size() - 1;
    Type.Array array = (Type.Array) parameters.get(last);
    List<Value> rest = values.subList(last, values.size());
    List<Value> elements = List.copyOf(rest);
    rest.clear();
    values.add(new Value(array, out -> out.array(array.element(), elements)));
  }

  void push(MethodWriter out) {
    for (Value value : values) {
      value.push(out);
    }
  }
}
