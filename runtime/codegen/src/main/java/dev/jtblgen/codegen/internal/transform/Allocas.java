package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;

/** Questions about allocas. */
public final class Allocas {
  private Allocas() {}

  /** Whether an alloca has a fixed place in the frame. Any other moves the stack pointer. */
  public static boolean isInFrame(Instruction alloca) {
    return alloca.operand(0) instanceof Constant.Int
        && alloca.block().equals(alloca.block().function().entry());
  }
}
