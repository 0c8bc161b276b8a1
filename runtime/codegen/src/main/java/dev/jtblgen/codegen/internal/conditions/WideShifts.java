package dev.jtblgen.codegen.internal.conditions;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;

/**
 * Writes a shift of two words by a variable as selects between a near and a far shift of words, so
 * that a branch can skip the one that is not needed.
 */
final class WideShifts {
  private WideShifts() {}

  static void run(IrFunction function, int wordBits) {
    for (Instruction shift : function.instructions(Opcode.SHL, Opcode.LSHR, Opcode.ASHR)) {
      if (shift.type() instanceof Type.Int type
          && type.bits() == 2 * wordBits
          && !isNear(shift.operand(1), wordBits)) {
        expand(shift, new Type.Int(wordBits));
      }
    }
  }

  /** The legalizer needs no branch for a constant, or for an amount that a mask keeps small. */
  private static boolean isNear(Value amount, int wordBits) {
    Value value =
        amount instanceof Instruction cast && cast.is(Opcode.ZEXT) ? cast.operand(0) : amount;
    return value instanceof Constant
        || (value instanceof Instruction masked
            && masked.is(Opcode.AND)
            && masked.operand(1) instanceof Constant.Int mask
            && !mask.value().testBit(Integer.numberOfTrailingZeros(wordBits)));
  }

  private static void expand(Instruction shift, Type.Int word) {
    IrBuilder builder = IrBuilder.before(shift);
    Type wide = shift.type();
    Value half = Constant.integer(wide, word.bits());
    Value top = Constant.integer(word, word.bits() - 1);
    Value zero = Constant.zero(word);
    boolean isLeft = shift.is(Opcode.SHL);
    Value low = builder.resize(shift.operand(0), word, false);
    Value high = builder.resize(builder.binary(Opcode.LSHR, shift.operand(0), half), word, false);
    // Bits leave the source for the target.
    Value source = isLeft ? low : high;
    Value target = isLeft ? high : low;
    Value amount = builder.resize(shift.operand(1), word, false);

    Opcode back = isLeft ? Opcode.LSHR : Opcode.SHL;
    // Two steps, because one step could be the whole width.
    Value crossing =
        builder.binary(
            back,
            builder.binary(back, source, Constant.integer(word, 1)),
            builder.binary(Opcode.XOR, amount, top));
    Value nearTarget =
        builder.binary(
            Opcode.OR, builder.binary(isLeft ? Opcode.SHL : Opcode.LSHR, target, amount), crossing);
    Value nearSource = builder.binary(shift.opcode(), source, amount);
    Value farTarget =
        builder.binary(shift.opcode(), source, builder.binary(Opcode.AND, amount, top));
    Value farSource = shift.is(Opcode.ASHR) ? builder.binary(Opcode.ASHR, source, top) : zero;

    Value isNear = builder.compare(Predicate.ULT, amount, Constant.integer(word, word.bits()));
    Value newSource = builder.select(isNear, nearSource, farSource);
    Value newTarget = builder.select(isNear, nearTarget, farTarget);
    Value upper = builder.resize(isLeft ? newTarget : newSource, wide, false);
    shift.replaceWith(
        builder.binary(
            Opcode.OR,
            builder.resize(isLeft ? newSource : newTarget, wide, false),
            builder.binary(Opcode.SHL, upper, half)));
  }
}
