package dev.jtblgen.mc.select;

import java.util.List;
import java.util.function.LongPredicate;

/**
 * The addressing modes that a description can declare without a hook. For generated code, and for
 * hooks that build on them.
 */
public final class AddressingModes {
  private AddressingModes() {}

  /**
   * Splits an address into a base and a constant offset from {@code least} to {@code most}. It
   * always succeeds, since the offset may be 0.
   *
   * @param symbolBase whether a symbol may stand as the base, instead of being put in a register
   */
  public static List<Selection> baseOffset(
      Node address, long least, long most, boolean symbolBase) {
    return baseOffset(address, offset -> offset >= least && offset <= most, symbolBase);
  }

  /**
   * Splits an address into a base and an offset that passes {@code fits}. The offset 0 must pass.
   */
  public static List<Selection> baseOffset(Node address, LongPredicate fits, boolean symbolBase) {
    Node base = address;
    long offset = 0;
    if (address.is(Operation.ADD) && address.operand(1).is(Operation.CONSTANT)) {
      long addend = address.operand(1).value();
      if (fits.test(addend)) {
        base = address.operand(0);
        offset = addend;
      }
    }
    return List.of(
        symbolBase && base.is(Operation.GLOBAL_ADDRESS)
            ? new Selection.Fixed(base.asOperand())
            : base,
        Selection.immediate(offset));
  }
}
