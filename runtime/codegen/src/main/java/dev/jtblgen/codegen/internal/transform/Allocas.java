package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import java.math.BigInteger;

/** Questions about allocas. */
public final class Allocas {
  private Allocas() {}

  /** Whether an alloca has a fixed place in the frame. Any other moves the stack pointer. */
  public static boolean isInFrame(Instruction alloca) {
    return alloca.operand(0) instanceof Constant.Int
        && alloca.block().equals(alloca.block().function().entry());
  }

  /**
   * Moves the fixed allocas to the start of the entry block, so that splitting the block does not
   * make them dynamic.
   */
  public static void gather(IrFunction function) {
    Instruction firstOther = null;
    for (Instruction instruction : function.entry().instructions()) {
      if (!instruction.is(Opcode.ALLOCA) || !isInFrame(instruction)) {
        firstOther = firstOther == null ? instruction : firstOther;
      } else if (firstOther != null) {
        instruction.moveBefore(firstOther);
      }
    }
  }

  /** The bytes of an alloca in the frame. A size that overflows gives the greatest number. */
  public static long sizeOf(Instruction alloca, DataLayout layout) {
    BigInteger count = ((Constant.Int) alloca.operand(0)).value();
    BigInteger bytes =
        count.multiply(BigInteger.valueOf(layout.allocationSize(alloca.elementType())));
    return bytes.bitLength() < Long.SIZE ? bytes.longValue() : Long.MAX_VALUE;
  }
}
