package dev.jtblgen.codegen.internal.structure;

import java.util.List;

/** A piece of a program without jumps. */
public sealed interface Statement {
  /** Runs the body of a block, up to but not including its branch. */
  record Block(int block) implements Statement {}

  /**
   * Runs {@code then} if the condition of a block equals {@code sense}, and else {@code otherwise}.
   * It directly follows the body of that block. Only {@code otherwise} may be empty.
   */
  record If(int block, boolean sense, List<Statement> then, List<Statement> otherwise)
      implements Statement {}

  /** Repeats until a break or a return. */
  record Loop(List<Statement> body) implements Statement {}

  /** Leaves the innermost loop. */
  record Break() implements Statement {}

  /** Goes to the top of the innermost loop. */
  record Continue() implements Statement {}

  /** Directly follows the body of each block that has no successor. */
  record Return() implements Statement {}

  /** Sets a flag. Every flag is set before it is tested, so none needs an initial value. */
  record SetFlag(int flag, int value) implements Statement {}

  /**
   * Runs {@code then} if {@code (flag == value) == equal}, and else {@code otherwise}. Only {@code
   * otherwise} may be empty.
   */
  record IfFlag(int flag, boolean equal, int value, List<Statement> then, List<Statement> otherwise)
      implements Statement {}
}
