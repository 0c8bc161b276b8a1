package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;

/**
 * Gives loads and stores the width that their values need.
 *
 * @param narrowest the fewest bytes that one instruction loads into a register
 * @param widestUnaligned the most bytes that the machine moves at any address
 * @param swapsBytes whether an instruction reverses the bytes of a register
 */
public record AccessWidths(
    DataLayout layout, int narrowest, int widestUnaligned, boolean swapsBytes) {
  public void run(IrFunction function) {
    for (Instruction access : function.instructions(Opcode.LOAD, Opcode.STORE)) {
      if (access.isSimple()
          && access.pointer().type().equals(Type.PTR)
          && access.accessType() instanceof Type.Int type
          && Integer.bitCount(type.bits()) == 1
          && type.bits() > Byte.SIZE
          && type.bits() <= Long.SIZE) {
        if (access.is(Opcode.STORE)) {
          storeSwapped(access, type);
        } else if (access.useCount() == 1 && !loadSwapped(access, type)) {
          narrow(access, type);
        }
      }
    }
  }

  /** Loads only the byte or the half that is used. */
  private void narrow(Instruction load, Type.Int type) {
    Instruction first = load.uses().get(0).user();
    int shift = shiftOf(first, type);
    Instruction last = shift > 0 && first.useCount() == 1 ? first.uses().get(0).user() : first;
    int bits = bitsKeptBy(last);
    if (bits == 0 || shift + bits > type.bits()) {
      last = first;
      bits = shift > 0 ? type.bits() - shift : 0;
    }
    if ((bits != Byte.SIZE && bits != Short.SIZE)
        || bits >= type.bits()
        || bits < Byte.SIZE * narrowest
        || shift % bits != 0) {
      return;
    }
    IrBuilder builder = IrBuilder.before(load);
    long offset = offsetOf(shift, bits, type);
    Value part =
        builder.load(new Type.Int(bits), at(builder, load, offset), alignment(load, offset));
    last.replaceWith(builder.resize(part, last.type(), last.is(Opcode.ASHR)));
    if (!last.equals(first)) {
      first.erase();
    }
    load.erase();
  }

  private static int shiftOf(Instruction user, Type.Int type) {
    return (user.is(Opcode.LSHR) || user.is(Opcode.ASHR))
            && user.operand(1) instanceof Constant.Int amount
            && Long.compareUnsigned(amount.unsignedLong(), type.bits()) < 0
        ? (int) amount.unsignedLong()
        : 0;
  }

  /** How many low bits a truncation or a mask keeps; 0 for any other instruction. */
  private static int bitsKeptBy(Instruction user) {
    if (user.is(Opcode.TRUNC)) {
      return ((Type.Int) user.type()).bits();
    }
    return user.is(Opcode.AND)
            && user.operand(1) instanceof Constant.Int mask
            && mask.value().bitCount() == mask.value().bitLength()
        ? mask.value().bitLength()
        : 0;
  }

  /** Folds a {@code bswap} into a load that must be done byte by byte anyway. */
  private boolean loadSwapped(Instruction load, Type.Int type) {
    Instruction swap = load.uses().get(0).user();
    if (!isSwapOfBytes(swap, load)) {
      return false;
    }
    IrBuilder builder = IrBuilder.before(load);
    Value number = Constant.zero(type);
    for (int shift = 0; shift < type.bits(); shift += Byte.SIZE) {
      long offset = offsetOf(type.bits() - Byte.SIZE - shift, Byte.SIZE, type);
      Value piece =
          builder.resize(builder.load(Type.I8, at(builder, load, offset), 1), type, false);
      Value placed = builder.binary(Opcode.SHL, piece, Constant.Int.of(type, shift));
      number = builder.binary(Opcode.OR, number, placed);
    }
    swap.replaceWith(number);
    load.erase();
    return true;
  }

  private void storeSwapped(Instruction store, Type.Int type) {
    if (!(store.operand(0) instanceof Instruction swap)
        || swap.useCount() > 1
        || !isSwapOfBytes(swap, store)) {
      return;
    }
    IrBuilder builder = IrBuilder.before(store);
    for (int shift = 0; shift < type.bits(); shift += Byte.SIZE) {
      long offset = offsetOf(type.bits() - Byte.SIZE - shift, Byte.SIZE, type);
      Value piece =
          builder.binary(Opcode.LSHR, swap.arguments().get(0), Constant.Int.of(type, shift));
      builder.store(builder.resize(piece, Type.I8, false), at(builder, store, offset), 1);
    }
    store.erase();
    swap.erase();
  }

  private boolean isSwapOfBytes(Instruction swap, Instruction access) {
    return !swapsBytes
        && widestUnaligned == 1
        && layout.alignment(access) == 1
        && swap.is(Opcode.CALL)
        && swap.intrinsicFamily().equals("bswap");
  }

  /** Where the bits from {@code shift} up lie in memory. */
  private long offsetOf(int shift, int bits, Type.Int type) {
    return (layout.isBigEndian() ? type.bits() - bits - shift : shift) / Byte.SIZE;
  }

  private Value at(IrBuilder builder, Instruction access, long offset) {
    return MemoryOperation.at(
        builder, access.pointer(), Constant.Int.of(layout.pointerInteger(0), offset));
  }

  private long alignment(Instruction access, long offset) {
    return Alignments.atOffset(layout.alignment(access), offset);
  }
}
