package dev.jtblgen.model.internal.pattern;

import java.util.List;

/** What one node of a pattern is, apart from its operands and its type. */
public sealed interface Shape {
  /** Any node. */
  record Anything() implements Shape {}

  /** A constant of the runtime's {@code Operation}. */
  record Generic(String operation) implements Shape {}

  /** An intrinsic or a target node. */
  record Named(String name, boolean isOverloaded) implements Shape {
    /** How many groups of alternatives the name has: one in {@code load{.row,.col}}. */
    public int choiceCount() {
      int count = 0;
      for (int at = name.indexOf('{'); at >= 0; at = name.indexOf('{', at + 1)) {
        count++;
      }
      return count;
    }
  }

  record Literal(long value) implements Shape {}

  record Condition(String constant) implements Shape {}

  /** A value type as an operand, as in {@code (sext_inreg x, i8)}. */
  record TypeOperand(String type) implements Shape {}

  /** An address that the runtime splits into a base and an offset. */
  record BaseOffset(long least, long most, boolean symbolBase) implements Shape {}

  /** The same for the offsets that pass {@code test}, which is Java over {@code Imm}. */
  record TestedOffset(String test, boolean symbolBase) implements Shape {}

  /** A leaf that a hook splits. It is tried only on {@code roots}, if there are any. */
  record Hooked(String hook, int count, List<Shape> roots) implements Shape {}
}
