package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Arithmetic on constant offsets. */
final class Addresses {
  private Addresses() {}

  /** The last member of an aggregate that begins at or before an offset within it. */
  static long memberAt(Type aggregate, long offset, DataLayout layout) {
    long low = 0;
    long high = Types.memberCount(aggregate) - 1;
    while (low < high) {
      long middle = (low + high + 1) >>> 1;
      if (layout.offset(aggregate, middle) <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** How many bytes an instruction's result lies beyond its first operand, if that is constant. */
  static OptionalLong step(Instruction instruction, DataLayout layout) {
    if (!(instruction.type() instanceof Type.Pointer)) {
      return OptionalLong.empty();
    }
    if (instruction.is(Opcode.GETELEMENTPTR)) {
      List<Value> indices = new ArrayList<>(instruction.operandCount());
      for (int i = 1; i < instruction.operandCount(); i++) {
        if (!(instruction.operand(i) instanceof Constant.Int index)) {
          return OptionalLong.empty();
        }
        indices.add(index);
      }
      return layout.constantOffset(instruction.elementType(), indices);
    }
    boolean cast = instruction.is(Opcode.ADDRSPACECAST) || instruction.is(Opcode.BITCAST);
    return cast && instruction.operand(0).type() instanceof Type.Pointer
        ? OptionalLong.of(0)
        : OptionalLong.empty();
  }
}
