package dev.jtblgen.ptx.internal.opencl;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import java.util.List;

/** Writes IR for the place of a thread in its warp, and for exchanges within the warp. */
final class Warp {
  static final int SIZE = 32;

  /**
   * The member mask of a whole warp. It also suits a partial last warp, since the hardware does not
   * wait for lanes that do not exist.
   */
  static final Value ALL = word(-1);

  private static final int SIZE_BITS = 5;

  private final IrModule module;
  private final IrBuilder builder;

  Warp(IrModule module, IrBuilder builder) {
    this.module = module;
    this.builder = builder;
  }

  static Value word(int value) {
    return Constant.Int.of(Type.I32, value);
  }

  IrBuilder builder() {
    return builder;
  }

  Value lane() {
    return register("laneid");
  }

  /**
   * The warp's number in its block. {@code %warpid} cannot be used, because it numbers a slot of
   * the hardware.
   */
  Value index() {
    Value row = add(multiply(register("tid.z"), register("ntid.y")), register("tid.y"));
    Value thread = add(multiply(row, register("ntid.x")), register("tid.x"));
    return builder.binary(Opcode.LSHR, thread, word(SIZE_BITS));
  }

  /** The number of warps in the block. */
  Value count() {
    return builder.binary(Opcode.LSHR, add(blockSize(), word(SIZE - 1)), word(SIZE_BITS));
  }

  /** The number of threads in this warp. */
  Value size() {
    Value rest = builder.binary(Opcode.SUB, blockSize(), multiply(index(), word(SIZE)));
    return intrinsic("umin", rest, word(SIZE));
  }

  /** The number of threads in the block's first warp. */
  Value largestSize() {
    return intrinsic("umin", blockSize(), word(SIZE));
  }

  private Value blockSize() {
    return multiply(multiply(register("ntid.x"), register("ntid.y")), register("ntid.z"));
  }

  /**
   * The mask of the lanes whose number has a relation, such as {@code lt}, to this thread's lane.
   */
  Value lanes(String relation) {
    return register("lanemask." + relation);
  }

  /** The mask of the first {@code count} lanes, where the count is from 1 to 32. */
  Value firstLanes(Value count) {
    return builder.binary(Opcode.LSHR, ALL, builder.binary(Opcode.SUB, word(SIZE), count));
  }

  /** The lanes that execute this instruction together. */
  Value active() {
    return nvvm("activemask", Type.I32);
  }

  /** The first lane in a mask, or 32 if the mask is empty. */
  Value lowest(Value mask) {
    return intrinsic("cttz", mask, Constant.FALSE);
  }

  /** The last lane in a mask, or -1 if the mask is empty. */
  Value highest(Value mask) {
    return builder.binary(Opcode.SUB, word(SIZE - 1), intrinsic("ctlz", mask, Constant.FALSE));
  }

  /**
   * Gets a number, or a vector of numbers, from another lane.
   *
   * @param mode how {@code operand} names that lane: {@code idx}, {@code up}, {@code down} or
   *     {@code bfly}
   */
  Value shuffle(String mode, Value members, Value value, Value operand) {
    Type type = value.type();
    int bits = (int) Types.primitiveBits(type);
    int count = (bits + Integer.SIZE - 1) / Integer.SIZE;
    Type exact = new Type.Int(bits);
    Type padded = new Type.Int(count * Integer.SIZE);
    Type pieces = count == 1 ? Type.I32 : new Type.Vector(count, Type.I32);
    boolean isPadded = !exact.equals(padded);
    Value words =
        builder.reinterpret(
            isPadded ? builder.resize(builder.reinterpret(value, exact), padded, false) : value,
            pieces);
    Value bound = word(mode.equals("up") ? 0 : SIZE - 1);
    for (int index = 0; index < count; index++) {
      Value own = count == 1 ? words : builder.extractElement(words, word(index));
      Value other = nvvm("shfl.sync." + mode + ".i32", Type.I32, members, own, operand, bound);
      words = count == 1 ? other : builder.insertElement(words, other, word(index));
    }
    return builder.reinterpret(
        isPadded ? builder.resize(builder.reinterpret(words, padded), exact, false) : words, type);
  }

  Value and(Value left, Value right) {
    return builder.binary(Opcode.AND, left, right);
  }

  Value add(Value left, Value right) {
    return builder.binary(Opcode.ADD, left, right);
  }

  private Value multiply(Value left, Value right) {
    return builder.binary(Opcode.MUL, left, right);
  }

  /** Calls one of LLVM's intrinsics whose result has the type of its first operand. */
  Value intrinsic(String name, Value... operands) {
    Type type = operands[0].type();
    String suffix = (type instanceof Type.Int ? ".i" : ".f") + Types.primitiveBits(type);
    return builder.call(module, "llvm." + name + suffix, type, List.of(operands));
  }

  Value nvvm(String name, Type result, Value... operands) {
    return builder.call(module, "llvm.nvvm." + name, result, List.of(operands));
  }

  private Value register(String name) {
    return nvvm("read.ptx.sreg." + name, Type.I32);
  }
}
