package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.List;
import java.util.Set;

/**
 * Takes the constants out of indices and adds them last: {@code &a[i + 1]} becomes four bytes past
 * {@code &a[i]}. Neighbours then share one address, and their offsets go into the addressing mode.
 */
final class ConstantOffsets {
  /** Adding a constant below this to an index into a small object cannot overflow 32 bits. */
  private static final long SMALL = 1 << 29;

  private final DataLayout layout;
  private final boolean isInSmallObject;
  private final Instruction address;
  private final IrBuilder builder;
  private final Type.Int pointerInteger;
  private long offset;
  private boolean changed;

  private ConstantOffsets(
      Instruction address, Type.Pointer type, DataLayout layout, Set<Integer> smallSpaces) {
    this.layout = layout;
    this.isInSmallObject = address.has(Flag.INBOUNDS) && smallSpaces.contains(type.addressSpace());
    this.address = address;
    this.builder = IrBuilder.before(address);
    this.pointerInteger = layout.pointerInteger(type.addressSpace());
  }

  /**
   * Returns whether anything changed. That leaves dead and repeated instructions.
   *
   * @param smallSpaces the address spaces in which no object has 2^29 bytes
   */
  static boolean separate(IrFunction function, DataLayout layout, Set<Integer> smallSpaces) {
    boolean changed = false;
    for (Instruction each : function.instructions(Opcode.GETELEMENTPTR)) {
      if (each.type() instanceof Type.Pointer type && Addresses.step(each, layout).isEmpty()) {
        changed |= new ConstantOffsets(each, type, layout, smallSpaces).rewrite();
      }
    }
    return changed;
  }

  private boolean rewrite() {
    List<Value> operands = address.operands();
    Type type = address.elementType();
    for (int at = 1; at < operands.size(); at++) {
      Value index = operands.get(at);
      if (at > 1 && type instanceof Type.Struct) {
        long field = ((Constant.Int) index).unsignedLong();
        // An earlier field number also decides the type that the later indices step through.
        if (at == operands.size() - 1 && field != 0) {
          take(layout.offset(type, field));
          operands.set(at, Constant.zero(index.type()));
        }
        type = Types.member(type, field);
      } else {
        type = at == 1 ? type : Types.member(type, 0);
        operands.set(at, withoutConstant(index, layout.allocationSize(type)));
      }
    }
    if (changed) {
      // On its own the variable part may lie outside the object, so it has no flags.
      Instruction variable = builder.insert(address.copy(address.type(), operands));
      variable.setFlags(Set.of());
      address.replaceWith(
          builder.getElementPointer(Type.I8, variable, Constant.integer(pointerInteger, offset)));
    }
    return changed;
  }

  private Value withoutConstant(Value index, long size) {
    if (!(index.type() instanceof Type.Int type) || type.bits() > pointerInteger.bits()) {
      return index;
    }
    if (index instanceof Constant.Int number && !number.isZero()) {
      take(number.signedLong() * size);
      return Constant.zero(type);
    }
    if (!(index instanceof Instruction outer)) {
      return index;
    }
    boolean isExtension = outer.is(Opcode.SEXT) || outer.is(Opcode.ZEXT);
    if (!((isExtension ? outer.operand(0) : outer) instanceof Instruction sum)
        || !(sum.is(Opcode.ADD) || (sum.is(Opcode.OR) && sum.has(Flag.DISJOINT)))
        || !(sum.operand(1) instanceof Constant.Int term)) {
      return index;
    }
    boolean isWhole = type.equals(pointerInteger);
    boolean neverCarries = sum.is(Opcode.OR);
    if (outer.is(Opcode.ZEXT) && (neverCarries || sum.has(Flag.NUW))) {
      take(term.unsignedLong() * size);
      return builder.cast(Opcode.ZEXT, sum.operand(0), type);
    }
    boolean isSigned = !outer.is(Opcode.ZEXT) || outer.has(Flag.NNEG);
    if (staysSmall(term)
        || (isSigned && (neverCarries || sum.has(Flag.NSW) || (isWhole && !isExtension)))) {
      take(term.signedLong() * size);
      return builder.resize(sum.operand(0), type, true);
    }
    return index;
  }

  /**
   * Optimizers drop {@code nsw} from many sums. But an index that stays in a small object is small,
   * so adding a small term did not wrap, and a sum that is extended with zeros is not negative.
   */
  private boolean staysSmall(Constant.Int term) {
    return isInSmallObject
        && term.type().bits() >= Integer.SIZE
        && -SMALL < term.signedLong()
        && term.signedLong() < SMALL;
  }

  private void take(long bytes) {
    offset += bytes;
    changed = true;
  }
}
