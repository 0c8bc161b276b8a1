package dev.jtblgen.model.internal.pattern;

import java.util.List;

/**
 * What a node must be for a rule to apply.
 *
 * @param names the variables that it binds; one that is bound twice must be the same node
 * @param types the types that it may have; empty if no test is needed
 */
public record Match(
    Shape shape,
    List<Match> operands,
    List<String> names,
    List<String> types,
    List<Code> predicates) {

  /** The {@code Operation} constant that a node must have to match this as a root. */
  public String rootOperation() {
    if (shape instanceof Shape.Generic generic) {
      return generic.operation();
    }
    return shape instanceof Shape.Literal ? "CONSTANT" : "NAMED";
  }
}
