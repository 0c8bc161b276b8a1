package dev.jtblgen.model.internal.pattern;

import java.util.ArrayList;
import java.util.List;

/** The right-hand side of a pattern. */
public sealed interface Result {
  /** The target's instructions in this result, each before those that give its inputs. */
  default List<String> opcodes() {
    List<String> opcodes = new ArrayList<>();
    if (this instanceof Emit emit) {
      if (!emit.isStandard()) {
        opcodes.add(emit.opcode());
      }
      emit.inputs().forEach(input -> opcodes.addAll(input.opcodes()));
    }
    return opcodes;
  }

  /** An instruction of the target, or else a {@code _StandardOperator}. */
  record Emit(String opcode, List<Result> inputs, boolean isStandard) implements Result {}

  record Index(String name) implements Result {}

  record InClass(String name) implements Result {}

  record Variable(String name) implements Result {}

  /** One of the operands that a complex pattern made of the variable. */
  record Part(String name, int index) implements Result {}

  record Literal(long value) implements Result {}

  record Case(String enumeration, String constant) implements Result {}

  record Computed(String expression) implements Result {}

  record Transformed(Code transform, String variable) implements Result {}

  record Relocated(String relocation, Result whole) implements Result {}

  record Register(String name) implements Result {}
}
