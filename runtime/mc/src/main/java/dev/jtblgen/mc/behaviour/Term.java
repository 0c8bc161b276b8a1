package dev.jtblgen.mc.behaviour;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Operation;
import java.util.List;

/** A value that an instruction computes. Every operand of a term is evaluated, from the left. */
public sealed interface Term {
  /** The type of the value. A truth value is an {@code i1}. */
  ValueType type();

  /** A value that is known. */
  record Constant(BitValue value) implements Term {
    @Override
    public ValueType type() {
      return value.type();
    }
  }

  /** What a cell holds, after the effects so far. */
  record Read(Cell cell) implements Term {
    @Override
    public ValueType type() {
      return cell.type();
    }
  }

  /** The value that an earlier {@link Effect.Let} of the same instruction gave this number. */
  record Local(int number, ValueType type) implements Term {}

  /** An input of a proof. It appears only where a caller has passed it in. */
  record Unknown(String name, ValueType type) implements Term {}

  /** Whole bytes of the IR's {@code addrspace(space)}, in the target's byte order. */
  record Load(ValueType type, int space, Term address) implements Term {}

  /** An operation that {@linkplain Operation#hasValue has a value}, as it is evaluated there. */
  record Apply(Operation operation, ValueType type, List<Term> operands) implements Term {}
}
