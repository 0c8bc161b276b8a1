package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the uses of bit counts into cheaper code, on a machine that has no instruction to count
 * bits.
 */
public final class BitCounts {
  /**
   * A de Bruijn sequence: each window of five bits differs, so a product identifies a power of two.
   */
  private static final int DE_BRUIJN = 0x077CB531;

  private static final int WINDOW = 5;

  private final IrModule module;
  private final DataLayout layout;
  private final boolean usesTable;
  private @Nullable GlobalVariable table;

  /** With {@code usesTable}, trailing zeros are counted by a product of 32 bits and a table. */
  public BitCounts(IrModule module, DataLayout layout, boolean usesTable) {
    this.module = module;
    this.layout = layout;
    this.usesTable = usesTable;
  }

  /** May add a global, so it must not run on two functions at once. */
  public void run(IrFunction function) {
    for (Instruction call : function.instructions(Opcode.CALL)) {
      if (!(call.type() instanceof Type.Int type) || type.bits() < Byte.SIZE) {
        continue;
      }
      String family = call.intrinsicFamily();
      if (family.equals("ctpop") && call.useCount() == 1) {
        replaceOnes(call, call.uses().get(0).user(), type);
      } else if (family.equals("cttz") && usesTable && mayUseData(function)) {
        replaceTrailingZeros(call, type);
      }
    }
  }

  /** Code in a section of its own may run while the constants cannot be reached. */
  private static boolean mayUseData(IrFunction function) {
    return function.property(Global.Property.SECTION) == null;
  }

  private static void replaceOnes(Instruction count, Instruction user, Type.Int type) {
    if (user.operandCount() != 2 || !(user.operand(1) instanceof Constant.Int bound)) {
      return;
    }
    IrBuilder builder = IrBuilder.before(user);
    Value value = count.arguments().get(0);
    Value result = null;
    if (user.is(Opcode.AND) && bound.isOne() && Integer.bitCount(type.bits()) == 1) {
      result = builder.resize(parity(builder, value, type), type, false);
    } else if (user.is(Opcode.ICMP)) {
      result = testOfPower(builder, value, user.predicate(), bound);
    }
    if (result != null) {
      user.replaceWith(result);
      count.erase();
    }
  }

  private static Value parity(IrBuilder builder, Value value, Type.Int type) {
    Value folded = value;
    for (int half = type.bits() / 2; half > 0; half /= 2) {
      Value high = builder.binary(Opcode.LSHR, folded, Constant.integer(folded.type(), half));
      folded = builder.binary(Opcode.XOR, folded, high);
      // The value is narrowed only to whole words, since a narrower value would have to be
      // extended.
      folded = half >= Integer.SIZE ? builder.resize(folded, new Type.Int(half), false) : folded;
    }
    return builder.binary(Opcode.AND, folded, Constant.integer(folded.type(), 1));
  }

  /** Null unless the test is for at most one bit, or for exactly one. */
  private static @Nullable Value testOfPower(
      IrBuilder builder, Value value, Predicate predicate, Constant.Int bound) {
    boolean isExact = bound.isOne() && (predicate == Predicate.EQ || predicate == Predicate.NE);
    boolean isAtMost = predicate == Predicate.ULT && bound.value().equals(BigInteger.TWO);
    if (!isExact && !isAtMost && !(predicate == Predicate.UGT && bound.isOne())) {
      return null;
    }
    Value less = builder.binary(Opcode.ADD, value, Constant.integer(value.type(), -1));
    if (isExact) {
      Value changed = builder.binary(Opcode.XOR, value, less);
      return builder.compare(
          predicate == Predicate.EQ ? Predicate.UGT : Predicate.ULE, changed, less);
    }
    Value others = builder.binary(Opcode.AND, value, less);
    return builder.compare(
        isAtMost ? Predicate.EQ : Predicate.NE, others, Constant.zero(value.type()));
  }

  private void replaceTrailingZeros(Instruction call, Type.Int type) {
    if (type.bits() != Integer.SIZE && type.bits() != Long.SIZE) {
      return;
    }
    IrBuilder builder = IrBuilder.before(call);
    Value value = call.arguments().get(0);
    Value word = builder.resize(value, Type.I32, false);
    Value count;
    if (type.bits() == Integer.SIZE) {
      count = lookUp(builder, word);
    } else {
      Value isHigh = builder.compare(Predicate.EQ, word, number(0));
      Value upper = builder.binary(Opcode.LSHR, value, Constant.integer(type, Integer.SIZE));
      word = builder.select(isHigh, builder.resize(upper, Type.I32, false), word);
      Value skipped = builder.select(isHigh, number(Integer.SIZE), number(0));
      count = builder.binary(Opcode.ADD, lookUp(builder, word), skipped);
    }
    if (call.arguments().size() < 2 || !call.arguments().get(1).equals(Constant.TRUE)) {
      Value isZero = builder.compare(Predicate.EQ, word, number(0));
      count = builder.select(isZero, number(type.bits()), count);
    }
    call.replaceWith(builder.resize(count, type, false));
  }

  private Value lookUp(IrBuilder builder, Value word) {
    Value lowest = builder.binary(Opcode.AND, word, builder.binary(Opcode.SUB, number(0), word));
    Value product = builder.binary(Opcode.MUL, lowest, number(DE_BRUIJN));
    Value window = builder.binary(Opcode.LSHR, product, number(Integer.SIZE - WINDOW));
    Value index = builder.resize(window, layout.pointerInteger(0), false);
    Value entry = builder.load(Type.I8, builder.getElementPointer(Type.I8, table(), index), 1);
    return builder.resize(entry, Type.I32, false);
  }

  private GlobalVariable table() {
    if (table == null) {
      char[] counts = new char[Integer.SIZE];
      for (char bit = 0; bit < counts.length; bit++) {
        counts[(DE_BRUIJN << bit) >>> (Integer.SIZE - WINDOW)] = bit;
      }
      table =
          GlobalVariables.addTable(
              module, "trailing_zeros", new Constant.Bytes(new String(counts)), 1);
    }
    return table;
  }

  private static Constant number(long value) {
    return Constant.Int.of(Type.I32, value);
  }
}
