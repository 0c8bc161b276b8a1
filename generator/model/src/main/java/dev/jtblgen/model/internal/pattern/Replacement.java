package dev.jtblgen.model.internal.pattern;

import java.util.List;

/** The right-hand side of an expansion. */
public sealed interface Replacement {
  /** The type of a new node. */
  sealed interface Typing {
    record Fixed(String type) implements Typing {}

    /** That of the matched node at the end of a path of operand numbers. */
    record Like(List<Integer> path) implements Typing {}
  }

  record Variable(String name) implements Replacement {}

  record Build(Shape shape, Typing type, List<Replacement> operands) implements Replacement {}

  record Computed(String expression, Typing type) implements Replacement {}
}
