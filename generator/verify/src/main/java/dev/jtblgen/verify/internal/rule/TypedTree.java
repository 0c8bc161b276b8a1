package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A tree that a pattern matches, with every type decided.
 *
 * @param shape the shape of the match, or one particular condition where the match takes any
 * @param memoryType what a load or a store moves; otherwise the same as {@code type}
 */
record TypedTree(
    Match match, Shape shape, ValueType type, ValueType memoryType, List<TypedTree> operands) {
  static Optional<Operation> operationOf(Shape shape) {
    if (shape instanceof Shape.Generic generic) {
      return Arrays.stream(Operation.values())
          .filter(each -> each.name().equals(generic.operation()))
          .findFirst();
    }
    if (shape instanceof Shape.Named) {
      return Optional.of(Operation.NAMED);
    }
    return shape instanceof Shape.Literal ? Optional.of(Operation.CONSTANT) : Optional.empty();
  }

  /** Empty for a variable, which may be any node. */
  Optional<Operation> operation() {
    return operationOf(shape);
  }

  boolean is(Operation operation) {
    return operation().equals(Optional.of(operation));
  }

  /** The name of an intrinsic or of a target's node; otherwise empty. */
  String name() {
    return Nodes.nameOf(shape);
  }

  Stream<TypedTree> all() {
    return Stream.concat(Stream.of(this), operands.stream().flatMap(TypedTree::all));
  }

  boolean hasFloats() {
    return all().anyMatch(each -> each.type.isFloat());
  }
}
