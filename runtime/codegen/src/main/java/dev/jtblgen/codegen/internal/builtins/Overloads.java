package dev.jtblgen.codegen.internal.builtins;

import static dev.jtblgen.codegen.internal.builtins.Shape.SAME;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Matches the parameter types of one declaration against the forms that a built-in has. */
final class Overloads {
  private final List<SourceType> parameters;

  Overloads(List<SourceType> parameters) {
    this.parameters = parameters;
  }

  /** A function of whole vectors. The first {@code SAME} parameter gives the generic type. */
  @Nullable Overload whole(Shape result, List<Shape> shapes, Function<Call, List<Term>> expansion) {
    if (shapes.size() != parameters.size()) {
      return null;
    }
    SourceType generic = parameters.get(shapes.indexOf(SAME));
    boolean fits = !generic.isPointer();
    for (int index = 0; index < shapes.size(); index++) {
      fits &= shapes.get(index).accepts(generic, parameters.get(index));
    }
    return fits ? new Overload(result.of(generic), expansion) : null;
  }

  /** A function that treats each lane alone. */
  @Nullable Overload lanewise(Shape result, List<Shape> shapes, Function<List<Term>, Term> lane) {
    return whole(result, shapes, call -> call.map(lane));
  }

  @Nullable Overload unary(UnaryOperator<Term> lane) {
    return lanewise(SAME, List.of(SAME), in -> lane.apply(in.get(0)));
  }

  @Nullable Overload binary(BinaryOperator<Term> lane) {
    return binary(SAME, SAME, lane);
  }

  @Nullable Overload binary(Shape result, Shape second, BinaryOperator<Term> lane) {
    return lanewise(result, List.of(SAME, second), in -> lane.apply(in.get(0), in.get(1)));
  }

  @Nullable Overload ternary(Function<List<Term>, Term> lane) {
    return lanewise(SAME, List.of(SAME, SAME, SAME), lane);
  }

  SourceType first() {
    return parameters.get(0);
  }
}
