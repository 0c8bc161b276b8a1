package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;

/**
 * Moves pairs of halves as words: in loads, stores and phis. A fragment that a loop carries is then
 * never taken apart into lanes, since the optimizer removes the casts that meet.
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
      // Several edges from one block bring one value.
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
