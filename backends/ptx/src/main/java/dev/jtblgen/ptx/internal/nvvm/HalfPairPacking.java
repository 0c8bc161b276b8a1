package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;

/**
 * Changes loads, stores and phis of {@code <2 x half>} and {@code <2 x bfloat>} to {@code i32}. The
 * optimizer then removes the adjacent bitcasts, so a matrix fragment that a loop carries is never
 * split into lanes.
 */
final class HalfPairPacking {
  private HalfPairPacking() {}

  static void moveAsWords(IrFunction function) {
    for (Instruction each : function.instructions(Opcode.LOAD, Opcode.PHI, Opcode.STORE)) {
      IrBuilder builder = IrBuilder.before(each);
      if (each.is(Opcode.PHI) && isPair(each.type())) {
        replacePhi(each);
      } else if (each.is(Opcode.LOAD) && isPair(each.type())) {
        Instruction word = builder.insert(each.copy(Type.I32, each.operands()));
        each.replaceWith(builder.reinterpret(word, each.type()));
      } else if (each.is(Opcode.STORE) && isPair(each.accessType())) {
        each.setOperand(0, builder.reinterpret(each.operand(0), Type.I32));
      }
    }
  }

  private static void replacePhi(Instruction phi) {
    Instruction word = IrBuilder.before(phi).phi(Type.I32);
    for (int index = 0; index < phi.incomingCount(); index++) {
      BasicBlock source = phi.incomingBlock(index);
      // All edges from one predecessor must have the same incoming value.
      word.addIncoming(
          word.incomingIndex(source) >= 0
              ? word.incomingValueFor(source)
              : IrBuilder.before(source.terminator())
                  .reinterpret(phi.incomingValue(index), Type.I32),
          source);
    }
    phi.replaceWith(IrBuilder.before(phi.block().firstNonPhi()).reinterpret(word, phi.type()));
  }

  private static boolean isPair(Type type) {
    return type instanceof Type.Vector vector
        && vector.element() instanceof Type.Floating element
        && element.bits() == Short.SIZE
        && Types.memberCount(type) == 2;
  }
}
