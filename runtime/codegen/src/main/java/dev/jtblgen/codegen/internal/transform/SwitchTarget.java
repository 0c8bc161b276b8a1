package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrFunction;

/** What a register machine offers for switches, beyond comparisons. */
public interface SwitchTarget {
  /** The width in which a value of so many bits is compared. */
  int comparedBits(int bits);

  /** The width of a mask that one instruction shifts by any amount, or 0. */
  int maskBits();

  /** Whether a function may jump through a table. */
  boolean allowsTables(IrFunction function);

  /** The address of a block, for a table. */
  Constant addressOf(BasicBlock block);
}
